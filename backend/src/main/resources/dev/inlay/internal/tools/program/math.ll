; The functions of C's math library that lowering calls for generic operations on ${F}.

; Finds the root a bit at a time, with the point two places lower than elsewhere.
define ${F} @sqrt${SUFFIX}(${F} %x) {
  %a = bitcast ${F} %x to ${I}
  %ordinary = call i1 @are_ordinary_${MODE}(${I} %a, ${I} %a)
  br i1 %ordinary, label %general, label %special
special:
  %isZero = icmp eq ${I} %a, ${SIGN}
  %isPositive = icmp ule ${I} %a, ${INFINITY}
  %isOwnRoot = or i1 %isZero, %isPositive
  %quieted = or ${I} %a, ${QUIET_NAN}
  %bits = select i1 %isOwnRoot, ${I} %a, ${I} %quieted
  %given = bitcast ${I} %bits to ${F}
  ret ${F} %given
general:
  %e = call i32 @exponent_${MODE}(${I} %a)
  %m = call ${I} @significand_${MODE}(${I} %a)
  %power = sub i32 %e, ${BIAS}
  %odd = trunc i32 %power to i1
  %half = lshr ${I} %m, 1
  %quarter = lshr ${I} %m, 2
  %radicand = select i1 %odd, ${I} %half, ${I} %quarter
  %unit = lshr ${I} ${SIGN}, 3
  br label %step
step:
  %rest = phi ${I} [ %radicand, %general ], [ %doubled, %step ]
  %digits = phi ${I} [ 0, %general ], [ %root, %step ]
  %bit = phi ${I} [ %unit, %general ], [ %lower, %step ]
  %grown = or ${I} %digits, %bit
  %trial = add ${I} %digits, %grown
  %fits = icmp uge ${I} %rest, %trial
  %less = sub ${I} %rest, %trial
  %remainder = select i1 %fits, ${I} %less, ${I} %rest
  %root = select i1 %fits, ${I} %grown, ${I} %digits
  %doubled = shl ${I} %remainder, 1
  %lower = lshr ${I} %bit, 1
  %finished = icmp eq ${I} %lower, 0
  br i1 %finished, label %done, label %step
done:
  %lost = icmp ne ${I} %remainder, 0
  %sticky = zext i1 %lost to ${I}
  %significand = or ${I} %root, %sticky
  %halved = ashr i32 %power, 1
  %biased = add i32 %halved, ${BIAS}
  %exponent = add i32 %biased, 2
  %result = call ${F} @round_${MODE}(${I} 0, i32 %exponent, ${I} %significand)
  ret ${F} %result
}

define ${F} @fmod${SUFFIX}(${F} %x, ${F} %y) {
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %p = and ${I} %a, ${MAGNITUDE}
  %q = and ${I} %b, ${MAGNITUDE}
  %ordinary = call i1 @are_ordinary_${MODE}(${I} %p, ${I} %q)
  %divides = icmp uge ${I} %p, %q
  %works = and i1 %ordinary, %divides
  br i1 %works, label %general, label %special
special:
  %isNan = icmp ugt ${I} %q, ${INFINITY}
  %invalid = or i1 %divides, %isNan
  %bits = select i1 %invalid, ${I} ${QUIET_NAN}, ${I} %a
  %given = bitcast ${I} %bits to ${F}
  ret ${F} %given
general:
  %e = call i32 @exponent_${MODE}(${I} %p)
  %f = call i32 @exponent_${MODE}(${I} %q)
  %m = call ${I} @significand_${MODE}(${I} %p)
  %n = call ${I} @significand_${MODE}(${I} %q)
  br label %step
step:
  %rest = phi ${I} [ %m, %general ], [ %doubled, %step ]
  %exponent = phi i32 [ %e, %general ], [ %lower, %step ]
  %fits = icmp uge ${I} %rest, %n
  %less = sub ${I} %rest, %n
  %remainder = select i1 %fits, ${I} %less, ${I} %rest
  %doubled = shl ${I} %remainder, 1
  %lower = sub i32 %exponent, 1
  %finished = icmp eq i32 %exponent, %f
  br i1 %finished, label %done, label %step
done:
  %result = call ${F} @round_${MODE}(${I} %a, i32 %f, ${I} %remainder)
  ret ${F} %result
}

define ${F} @copysign${SUFFIX}(${F} %x, ${F} %y) {
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %magnitude = and ${I} %a, ${MAGNITUDE}
  %sign = and ${I} %b, ${SIGN}
  %bits = or ${I} %magnitude, %sign
  %result = bitcast ${I} %bits to ${F}
  ret ${F} %result
}

define ${F} @trunc${SUFFIX}(${F} %x) {
  %a = bitcast ${F} %x to ${I}
  %magnitude = and ${I} %a, ${MAGNITUDE}
  %stored = lshr ${I} %magnitude, ${FRACTION_BITS}
  %power = sub ${I} %stored, ${BIAS}
  %isFraction = icmp slt ${I} %power, 0
  %count = call ${I} @llvm.umin.${I}(${I} %power, ${I} ${FRACTION_BITS})
  %fraction = lshr ${I} ${FRACTION_MASK}, %count
  %dropped = select i1 %isFraction, ${I} ${MAGNITUDE}, ${I} %fraction
  %kept = xor ${I} %dropped, -1
  %bits = and ${I} %a, %kept
  %result = bitcast ${I} %bits to ${F}
  ret ${F} %result
}

; Rounds toward zero, or else away from it.
define internal ${F} @whole_${MODE}(${F} %x, i1 %away) {
  %whole = call ${F} @trunc${SUFFIX}(${F} %x)
  %inexact = fcmp one ${F} %whole, %x
  %steps = and i1 %away, %inexact
  br i1 %steps, label %step, label %done
step:
  %unit = call ${F} @copysign${SUFFIX}(${F} 1.0, ${F} %x)
  %next = fadd ${F} %whole, %unit
  ret ${F} %next
done:
  ret ${F} %whole
}

define ${F} @floor${SUFFIX}(${F} %x) {
  %away = fcmp olt ${F} %x, 0.0
  %result = tail call ${F} @whole_${MODE}(${F} %x, i1 %away)
  ret ${F} %result
}

define ${F} @ceil${SUFFIX}(${F} %x) {
  %away = fcmp ogt ${F} %x, 0.0
  %result = tail call ${F} @whole_${MODE}(${F} %x, i1 %away)
  ret ${F} %result
}

define ${F} @round${SUFFIX}(${F} %x) {
  %whole = call ${F} @trunc${SUFFIX}(${F} %x)
  %fraction = fsub ${F} %x, %whole
  %size = call ${F} @copysign${SUFFIX}(${F} %fraction, ${F} 1.0)
  %away = fcmp oge ${F} %size, 0.5
  %result = tail call ${F} @whole_${MODE}(${F} %x, i1 %away)
  ret ${F} %result
}

; Adding the first number that has no fraction rounds the fraction away.
define ${F} @rint${SUFFIX}(${F} %x) {
  %limit = bitcast ${I} ${FIRST_WHOLE} to ${F}
  %size = call ${F} @copysign${SUFFIX}(${F} %x, ${F} 1.0)
  %raised = fadd ${F} %size, %limit
  %lowered = fsub ${F} %raised, %limit
  %signed = call ${F} @copysign${SUFFIX}(${F} %lowered, ${F} %x)
  %small = fcmp olt ${F} %size, %limit
  %result = select i1 %small, ${F} %signed, ${F} %x
  ret ${F} %result
}

define ${F} @nearbyint${SUFFIX}(${F} %x) {
  %result = tail call ${F} @rint${SUFFIX}(${F} %x)
  ret ${F} %result
}

define ${F} @roundeven${SUFFIX}(${F} %x) {
  %result = tail call ${F} @rint${SUFFIX}(${F} %x)
  ret ${F} %result
}

define ${F} @fmin${SUFFIX}(${F} %x, ${F} %y) {
  %wins = fcmp olt ${F} %y, %x
  %isNan = fcmp uno ${F} %x, %x
  %second = or i1 %wins, %isNan
  %result = select i1 %second, ${F} %y, ${F} %x
  ret ${F} %result
}

define ${F} @fmax${SUFFIX}(${F} %x, ${F} %y) {
  %wins = fcmp ogt ${F} %y, %x
  %isNan = fcmp uno ${F} %x, %x
  %second = or i1 %wins, %isNan
  %result = select i1 %second, ${F} %y, ${F} %x
  ret ${F} %result
}

define internal ${TWICE} @jam_twice_${MODE}(${TWICE} %value, i32 %count) {
  %limit = add i32 ${BITS}, ${TOP}
  %limited = call i32 @llvm.umin.i32(i32 %count, i32 %limit)
  %wide = zext i32 %limited to ${TWICE}
  %kept = lshr ${TWICE} %value, %wide
  %back = shl ${TWICE} %kept, %wide
  %lost = icmp ne ${TWICE} %back, %value
  %sticky = zext i1 %lost to ${TWICE}
  %result = or ${TWICE} %kept, %sticky
  ret ${TWICE} %result
}

; Adds to the whole product in an integer of twice the width, and rounds once.
define ${F} @fma${SUFFIX}(${F} %x, ${F} %y, ${F} %z) {
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %c = bitcast ${F} %z to ${I}
  %p = and ${I} %a, ${MAGNITUDE}
  %q = and ${I} %b, ${MAGNITUDE}
  %r = and ${I} %c, ${MAGNITUDE}
  %factors = call i1 @are_ordinary_${MODE}(${I} %p, ${I} %q)
  %addend = call i1 @are_ordinary_${MODE}(${I} %r, ${I} %r)
  %ordinary = and i1 %factors, %addend
  br i1 %ordinary, label %general, label %special
special:
  %rounded = fmul ${F} %x, %y
  %apart = fadd ${F} %rounded, %z
  %addsNothing = icmp eq ${I} %r, 0
  %either = select i1 %addsNothing, ${F} %rounded, ${F} %z
  %given = select i1 %factors, ${F} %either, ${F} %apart
  ret ${F} %given
general:
  %l = call ${I} @significand_${MODE}(${I} %p)
  %m = call ${I} @significand_${MODE}(${I} %q)
  %n = call ${I} @significand_${MODE}(${I} %r)
  %wideL = zext ${I} %l to ${TWICE}
  %wideM = zext ${I} %m to ${TWICE}
  %wideN = zext ${I} %n to ${TWICE}
  %product = mul ${TWICE} %wideL, %wideM
  %term = shl ${TWICE} %wideN, ${POINT}
  %d = call i32 @exponent_${MODE}(${I} %p)
  %e = call i32 @exponent_${MODE}(${I} %q)
  %ofTerm = call i32 @exponent_${MODE}(${I} %r)
  %both = add i32 %d, %e
  %ofProduct = sub i32 %both, ${BIAS}
  %common = call i32 @llvm.smax.i32(i32 %ofProduct, i32 %ofTerm)
  %productGap = sub i32 %common, %ofProduct
  %termGap = sub i32 %common, %ofTerm
  %left = call ${TWICE} @jam_twice_${MODE}(${TWICE} %product, i32 %productGap)
  %right = call ${TWICE} @jam_twice_${MODE}(${TWICE} %term, i32 %termGap)
  %productSign = xor ${I} %a, %b
  %signs = xor ${I} %productSign, %c
  %opposed = icmp slt ${I} %signs, 0
  %negated = sub ${TWICE} 0, %right
  %signed = select i1 %opposed, ${TWICE} %negated, ${TWICE} %right
  %sum = add ${TWICE} %left, %signed
  %cancels = icmp eq ${TWICE} %sum, 0
  br i1 %cancels, label %zero, label %round
zero:
  ret ${F} 0.0
round:
  %termLeads = icmp slt ${TWICE} %sum, 0
  %sign = select i1 %termLeads, ${I} %c, ${I} %productSign
  %size = call ${TWICE} @llvm.abs.${TWICE}(${TWICE} %sum, i1 false)
  %zeros = call ${TWICE} @llvm.ctlz.${TWICE}(${TWICE} %size, i1 true)
  %raised = shl ${TWICE} %size, %zeros
  %upper = call ${TWICE} @jam_twice_${MODE}(${TWICE} %raised, i32 ${BITS})
  %significand = trunc ${TWICE} %upper to ${I}
  %count = trunc ${TWICE} %zeros to i32
  %lowered = sub i32 %common, %count
  %exponent = add i32 %lowered, 2
  %result = call ${F} @round_${MODE}(${I} %sign, i32 %exponent, ${I} %significand)
  ret ${F} %result
}
