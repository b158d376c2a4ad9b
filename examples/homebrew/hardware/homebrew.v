// The processor of Homebrew.java, one instruction to a clock, with 64 KiB of memory and two devices.
// It starts at address 0 of the file that +program=FILE names.
module homebrew;
  localparam CONSOLE = 32'hFFFFFF00, POWER = 32'hFFFFFF04;

  reg [31:0] memory[0:16383];
  reg [31:0] registers[1:15];
  reg [31:0] pc = 0;
  reg clock = 0;

  wire [31:0] word = memory[pc[15:2]];
  wire [3:0] group = word[31:28], op = word[27:24], d = word[23:20], a = word[19:16], b = word[15:12];
  wire [31:0] half = {{16{word[15]}}, word[15:0]};
  wire [31:0] left = a == 0 ? 0 : registers[a];
  wire [31:0] right = group == 2 ? half : b == 0 ? 0 : registers[b];
  wire [31:0] value = d == 0 ? 0 : registers[d];

  wire [31:0] address = left + half;
  wire [4:0] shift = {address[1:0], 3'b000};
  wire [31:0] mask = op == 0 ? 32'hFF : op == 1 ? 32'hFFFF : 32'hFFFFFFFF;
  wire [31:0] stored = memory[address[15:2]];

  wire holds = op[0] ^ (op[2] ? left < value : op[1] ? $signed(left) < $signed(value) : left == value);

  reg [31:0] result;
  always @* case (op)
    0: result = left + right;
    1: result = left - right;
    2: result = left & right;
    3: result = left | right;
    4: result = left ^ right;
    5: result = left << right[4:0];
    6: result = left >> right[4:0];
    7: result = $signed(left) >>> right[4:0];
    8: result = $signed(left) < $signed(right);
    9: result = left < right;
    default: result = left * right;  // Multiply.java
  endcase

  always @(posedge clock) begin
    pc <= pc + 4;
    case (group)
      1, 2: if (d != 0) registers[d] <= result;
      3: if (d != 0) registers[d] <= left + {word[15:0], 16'b0};
      4: if (d != 0) registers[d] <= stored >> shift & mask;
      5:
      if (address == CONSOLE) $write("%c", value[7:0]);
      else if (address == POWER && value == 0) $finish(0);
      else if (address == POWER) $fatal(1, "the exit status is %0d", value);
      else memory[address[15:2]] <= stored & ~(mask << shift) | (value & mask) << shift;
      6: if (holds) pc <= pc + (half << 2);
      7, 8: begin
        pc <= group == 8 ? left : pc + {{6{word[23]}}, word[23:0], 2'b00};
        if (op == 1) registers[15] <= pc + 4;
      end
      default: $fatal(1, "a trap at %h", pc);
    endcase
  end

  reg [8*1024:1] file;
  initial begin
    if (!$value$plusargs("program=%s", file)) $fatal(1, "name a hex file with +program=FILE");
    $readmemh(file, memory);
    forever #1 clock = !clock;
  end
endmodule
