; Multiplication, division and shifts of ${I}, from additions and shifts alone.

define ${I} @__mul${MODE}3(${I} %a, ${I} %b) {
entry:
  ; The smaller factor decides how long the loop runs.
  %swap = icmp ult ${I} %a, %b
  %large = select i1 %swap, ${I} %b, ${I} %a
  %small = select i1 %swap, ${I} %a, ${I} %b
  br label %step
step:
  %sum = phi ${I} [ 0, %entry ], [ %added, %step ]
  %term = phi ${I} [ %large, %entry ], [ %doubled, %step ]
  %rest = phi ${I} [ %small, %entry ], [ %halved, %step ]
  %bit = and ${I} %rest, 1
  %mask = sub ${I} 0, %bit
  %part = and ${I} %term, %mask
  %added = add ${I} %sum, %part
  %doubled = shl ${I} %term, 1
  %halved = lshr ${I} %rest, 1
  %finished = icmp eq ${I} %halved, 0
  br i1 %finished, label %done, label %step
done:
  ret ${I} %added
}

; Shifts the divisor up to the dividend, then subtracts on the way back. A zero divisor traps.
define internal ${I} @divide_${MODE}(${I} %a, ${I} %b, i1 %wantsRemainder) {
entry:
  %half = lshr ${I} %a, 1
  %byZero = icmp eq ${I} %b, 0
  br i1 %byZero, label %trap, label %scale
scale:
  %divisor = phi ${I} [ %b, %entry ], [ %doubled, %scale ]
  %count = phi i32 [ 0, %entry ], [ %more, %scale ]
  %doubled = shl ${I} %divisor, 1
  %more = add i32 %count, 1
  %room = icmp ule ${I} %divisor, %half
  br i1 %room, label %scale, label %step
step:
  %rest = phi ${I} [ %a, %scale ], [ %remainder, %next ]
  %digits = phi ${I} [ 0, %scale ], [ %quotient, %next ]
  %trial = phi ${I} [ %divisor, %scale ], [ %halved, %next ]
  %left = phi i32 [ %more, %scale ], [ %fewer, %next ]
  %shifted = shl ${I} %digits, 1
  %fits = icmp uge ${I} %rest, %trial
  br i1 %fits, label %subtract, label %next
subtract:
  %less = sub ${I} %rest, %trial
  %marked = or ${I} %shifted, 1
  br label %next
next:
  %remainder = phi ${I} [ %rest, %step ], [ %less, %subtract ]
  %quotient = phi ${I} [ %shifted, %step ], [ %marked, %subtract ]
  %halved = lshr ${I} %trial, 1
  %fewer = sub i32 %left, 1
  %finished = icmp eq i32 %fewer, 0
  br i1 %finished, label %done, label %step
done:
  %result = select i1 %wantsRemainder, ${I} %remainder, ${I} %quotient
  ret ${I} %result
trap:
  call void @llvm.trap()
  unreachable
}

define internal ${I} @divide_signed_${MODE}(${I} %a, ${I} %b, i1 %wantsRemainder) {
  %x = call ${I} @llvm.abs.${I}(${I} %a, i1 false)
  %y = call ${I} @llvm.abs.${I}(${I} %b, i1 false)
  %magnitude = call ${I} @divide_${MODE}(${I} %x, ${I} %y, i1 %wantsRemainder)
  %signs = xor ${I} %a, %b
  %sign = select i1 %wantsRemainder, ${I} %a, ${I} %signs
  %negative = icmp slt ${I} %sign, 0
  %negated = sub ${I} 0, %magnitude
  %result = select i1 %negative, ${I} %negated, ${I} %magnitude
  ret ${I} %result
}

define ${I} @__udiv${MODE}3(${I} %a, ${I} %b) {
  %result = tail call ${I} @divide_${MODE}(${I} %a, ${I} %b, i1 false)
  ret ${I} %result
}

define ${I} @__umod${MODE}3(${I} %a, ${I} %b) {
  %result = tail call ${I} @divide_${MODE}(${I} %a, ${I} %b, i1 true)
  ret ${I} %result
}

define ${I} @__div${MODE}3(${I} %a, ${I} %b) {
  %result = tail call ${I} @divide_signed_${MODE}(${I} %a, ${I} %b, i1 false)
  ret ${I} %result
}

define ${I} @__mod${MODE}3(${I} %a, ${I} %b) {
  %result = tail call ${I} @divide_signed_${MODE}(${I} %a, ${I} %b, i1 true)
  ret ${I} %result
}

; Inlay expands wide shifts in place. These are for code that calls them by name.
define ${I} @__ashl${MODE}3(${I} %a, i32 %count) {
  %wide = resize i32 %count to ${I}
  %result = shl ${I} %a, %wide
  ret ${I} %result
}

define ${I} @__lshr${MODE}3(${I} %a, i32 %count) {
  %wide = resize i32 %count to ${I}
  %result = lshr ${I} %a, %wide
  ret ${I} %result
}

define ${I} @__ashr${MODE}3(${I} %a, i32 %count) {
  %wide = resize i32 %count to ${I}
  %result = ashr ${I} %a, %wide
  ret ${I} %result
}
