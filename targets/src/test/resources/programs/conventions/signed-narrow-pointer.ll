; A 32-bit pointer of address space 270 widens with its sign, and one of 271 with zeros.
; targets: x86_64 aarch64
; prints: fffffffffffffff0 fffffff0

@format = private constant [9 x i8] c"%lx %lx\0A\00"
@bits = global i32 -16

declare i32 @printf(ptr, ...)

define i32 @main() {
  %bits = load volatile i32, ptr @bits
  %signed = inttoptr i32 %bits to ptr addrspace(270)
  %unsigned = inttoptr i32 %bits to ptr addrspace(271)
  %a = addrspacecast ptr addrspace(270) %signed to ptr
  %b = addrspacecast ptr addrspace(271) %unsigned to ptr
  call i32 (ptr, ...) @printf(ptr @format, ptr %a, ptr %b)
  ret i32 0
}
