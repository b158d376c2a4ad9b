; IEEE 754 arithmetic on ${F}, rounding to nearest. It raises no exceptions.
;
; A finite number other than zero is worked on as an exponent, biased as the format stores it, and a significand whose
; leading one is bit ${POINT}. The ${GUARD} bits below the fraction keep what rounding needs to know.

define internal ${I} @digits_${MODE}(${I} %bits) {
  %fraction = and ${I} %bits, ${FRACTION_MASK}
  %stored = and ${I} %bits, ${INFINITY}
  %subnormal = icmp eq ${I} %stored, 0
  %whole = or ${I} %fraction, ${LEADING_ONE}
  %digits = select i1 %subnormal, ${I} %fraction, ${I} %whole
  ret ${I} %digits
}

; How far a magnitude's leading one lies below that of a normal number.
define internal i32 @deficit_${MODE}(${I} %magnitude) {
  %isNormal = icmp uge ${I} %magnitude, ${LEADING_ONE}
  br i1 %isNormal, label %normal, label %subnormal
normal:
  ret i32 0
subnormal:
  %zeros = call ${I} @llvm.ctlz.${I}(${I} %magnitude, i1 false)
  %count = resize ${I} %zeros to i32
  %deficit = sub i32 %count, ${EXPONENT_BITS}
  ret i32 %deficit
}

define internal ${I} @significand_${MODE}(${I} %magnitude) {
  %digits = call ${I} @digits_${MODE}(${I} %magnitude)
  %deficit = call i32 @deficit_${MODE}(${I} %magnitude)
  %count = add i32 %deficit, ${GUARD}
  %wide = resize i32 %count to ${I}
  %significand = shl ${I} %digits, %wide
  ret ${I} %significand
}

define internal i32 @exponent_${MODE}(${I} %magnitude) {
  %wide = lshr ${I} %magnitude, ${FRACTION_BITS}
  %stored = resize ${I} %wide to i32
  %least = call i32 @llvm.umax.i32(i32 %stored, i32 1)
  %deficit = call i32 @deficit_${MODE}(${I} %magnitude)
  %exponent = sub i32 %least, %deficit
  ret i32 %exponent
}

; Shifts right, and sets the lowest bit if any one was lost.
define internal ${I} @jam_${MODE}(${I} %value, i32 %count) {
  %limited = call i32 @llvm.umin.i32(i32 %count, i32 ${TOP})
  %wide = resize i32 %limited to ${I}
  %kept = lshr ${I} %value, %wide
  %back = shl ${I} %kept, %wide
  %lost = icmp ne ${I} %back, %value
  %sticky = zext i1 %lost to ${I}
  %result = or ${I} %kept, %sticky
  ret ${I} %result
}

; The float nearest to a significand of any size, read with its point after bit ${POINT}. It takes the sign's top bit.
define internal ${F} @round_${MODE}(${I} %signed, i32 %exponent, ${I} %significand) {
entry:
  %sign = and ${I} %signed, ${SIGN}
  %isZero = icmp eq ${I} %significand, 0
  br i1 %isZero, label %done, label %normalize
normalize:
  %zeros = call ${I} @llvm.ctlz.${I}(${I} %significand, i1 true)
  %raised = shl ${I} %significand, %zeros
  %count = resize ${I} %zeros to i32
  %stored = sub i32 %exponent, %count
  %overflows = icmp sge i32 %stored, ${GREATEST_EXPONENT}
  br i1 %overflows, label %done, label %finite
finite:
  ; The exponent is one too small here, since the leading one will be added to it, as will a carry from rounding.
  %field = call i32 @llvm.smax.i32(i32 %stored, i32 0)
  %shortfall = sub i32 %field, %stored
  %drop = add i32 %shortfall, 1
  %placed = call ${I} @jam_${MODE}(${I} %raised, i32 %drop)
  %truncated = lshr ${I} %placed, ${GUARD}
  %odd = and ${I} %truncated, 1
  %nudged = add ${I} %placed, ${BELOW_HALF}
  %biased = add ${I} %nudged, %odd
  %rounded = lshr ${I} %biased, ${GUARD}
  %wide = resize i32 %field to ${I}
  %upper = shl ${I} %wide, ${FRACTION_BITS}
  %sum = add ${I} %upper, %rounded
  br label %done
done:
  %magnitude = phi ${I} [ 0, %entry ], [ ${INFINITY}, %normalize ], [ %sum, %finite ]
  %bits = or ${I} %magnitude, %sign
  %result = bitcast ${I} %bits to ${F}
  ret ${F} %result
}

define ${F} @__add${MODE}3(${F} %x, ${F} %y) {
entry:
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %p = and ${I} %a, ${MAGNITUDE}
  %q = and ${I} %b, ${MAGNITUDE}
  %swap = icmp ult ${I} %p, %q
  %leader = select i1 %swap, ${I} %b, ${I} %a
  %large = and ${I} %leader, ${MAGNITUDE}
  %small = select i1 %swap, ${I} %p, ${I} %q
  %signs = xor ${I} %a, %b
  %opposed = icmp slt ${I} %signs, 0
  %cancels = icmp eq ${I} %signs, ${SIGN}
  %isFinite = icmp ult ${I} %large, ${INFINITY}
  br i1 %isFinite, label %finite, label %infinite
infinite:
  %isNan = icmp ugt ${I} %large, ${INFINITY}
  %invalid = or i1 %isNan, %cancels
  %quieted = or ${I} %leader, ${QUIET_NAN}
  %special = select i1 %invalid, ${I} %quieted, ${I} %leader
  br label %exact
finite:
  %plain = select i1 %cancels, ${I} 0, ${I} %leader
  %addsNothing = icmp eq ${I} %small, 0
  %isPlain = or i1 %addsNothing, %cancels
  br i1 %isPlain, label %exact, label %general
exact:
  %bits = phi ${I} [ %special, %infinite ], [ %plain, %finite ]
  %given = bitcast ${I} %bits to ${F}
  ret ${F} %given
general:
  %e = call i32 @exponent_${MODE}(${I} %large)
  %f = call i32 @exponent_${MODE}(${I} %small)
  %m = call ${I} @significand_${MODE}(${I} %large)
  %n = call ${I} @significand_${MODE}(${I} %small)
  %gap = sub i32 %e, %f
  %aligned = call ${I} @jam_${MODE}(${I} %n, i32 %gap)
  %negated = sub ${I} 0, %aligned
  %term = select i1 %opposed, ${I} %negated, ${I} %aligned
  %sum = add ${I} %m, %term
  %result = call ${F} @round_${MODE}(${I} %leader, i32 %e, ${I} %sum)
  ret ${F} %result
}

define ${F} @__sub${MODE}3(${F} %x, ${F} %y) {
  %negated = fneg ${F} %y
  %result = tail call ${F} @__add${MODE}3(${F} %x, ${F} %negated)
  ret ${F} %result
}

; The product of two magnitudes of which one is zero, infinite or NaN.
define internal ${F} @special_product_${MODE}(${I} %signs, ${I} %p, ${I} %q) {
  %large = call ${I} @llvm.umax.${I}(${I} %p, ${I} %q)
  %small = call ${I} @llvm.umin.${I}(${I} %p, ${I} %q)
  %isNan = icmp ugt ${I} %large, ${INFINITY}
  %isInfinite = icmp eq ${I} %large, ${INFINITY}
  %isZero = icmp eq ${I} %small, 0
  %undefined = and i1 %isInfinite, %isZero
  %invalid = or i1 %isNan, %undefined
  %quieted = or ${I} %large, ${QUIET_NAN}
  %number = select i1 %isZero, ${I} 0, ${I} ${INFINITY}
  %magnitude = select i1 %invalid, ${I} %quieted, ${I} %number
  %sign = and ${I} %signs, ${SIGN}
  %bits = or ${I} %magnitude, %sign
  %result = bitcast ${I} %bits to ${F}
  ret ${F} %result
}

; Whether both magnitudes are finite and not zero.
define internal i1 @are_ordinary_${MODE}(${I} %p, ${I} %q) {
  %r = sub ${I} %p, 1
  %s = sub ${I} %q, 1
  %large = call ${I} @llvm.umax.${I}(${I} %r, ${I} %s)
  %ordinary = icmp ult ${I} %large, ${GREATEST}
  ret i1 %ordinary
}

define ${F} @__mul${MODE}3(${F} %x, ${F} %y) {
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %signs = xor ${I} %a, %b
  %p = and ${I} %a, ${MAGNITUDE}
  %q = and ${I} %b, ${MAGNITUDE}
  %ordinary = call i1 @are_ordinary_${MODE}(${I} %p, ${I} %q)
  br i1 %ordinary, label %general, label %special
special:
  %given = call ${F} @special_product_${MODE}(${I} %signs, ${I} %p, ${I} %q)
  ret ${F} %given
general:
  %e = call i32 @exponent_${MODE}(${I} %p)
  %f = call i32 @exponent_${MODE}(${I} %q)
  %m = call ${I} @significand_${MODE}(${I} %p)
  %n = call ${I} @significand_${MODE}(${I} %q)
  %wideM = zext ${I} %m to ${TWICE}
  %wideN = zext ${I} %n to ${TWICE}
  %product = mul ${TWICE} %wideM, %wideN
  %low = trunc ${TWICE} %product to ${I}
  %upper = lshr ${TWICE} %product, ${BITS}
  %high = trunc ${TWICE} %upper to ${I}
  %lost = icmp ne ${I} %low, 0
  %sticky = zext i1 %lost to ${I}
  %significand = or ${I} %high, %sticky
  %sum = add i32 %e, %f
  %unbiased = sub i32 %sum, ${BIAS}
  %exponent = add i32 %unbiased, 2
  %result = call ${F} @round_${MODE}(${I} %signs, i32 %exponent, ${I} %significand)
  ret ${F} %result
}

define ${F} @__div${MODE}3(${F} %x, ${F} %y) {
  %a = bitcast ${F} %x to ${I}
  %b = bitcast ${F} %y to ${I}
  %signs = xor ${I} %a, %b
  %p = and ${I} %a, ${MAGNITUDE}
  %q = and ${I} %b, ${MAGNITUDE}
  %ordinary = call i1 @are_ordinary_${MODE}(${I} %p, ${I} %q)
  br i1 %ordinary, label %general, label %special
special:
  ; This stands for the divisor's reciprocal: zero and infinity change places.
  %isNan = icmp ugt ${I} %q, ${INFINITY}
  %mirrored = sub ${I} ${INFINITY}, %q
  %reciprocal = select i1 %isNan, ${I} %q, ${I} %mirrored
  %given = call ${F} @special_product_${MODE}(${I} %signs, ${I} %p, ${I} %reciprocal)
  ret ${F} %given
general:
  %e = call i32 @exponent_${MODE}(${I} %p)
  %f = call i32 @exponent_${MODE}(${I} %q)
  %m = call ${I} @significand_${MODE}(${I} %p)
  %n = call ${I} @significand_${MODE}(${I} %q)
  br label %step
step:
  %rest = phi ${I} [ %m, %general ], [ %doubled, %step ]
  %digits = phi ${I} [ 0, %general ], [ %quotient, %step ]
  %left = phi i32 [ ${TOP}, %general ], [ %fewer, %step ]
  %fits = icmp uge ${I} %rest, %n
  %less = sub ${I} %rest, %n
  %remainder = select i1 %fits, ${I} %less, ${I} %rest
  %doubled = shl ${I} %remainder, 1
  %digit = zext i1 %fits to ${I}
  %shifted = shl ${I} %digits, 1
  %quotient = or ${I} %shifted, %digit
  %fewer = sub i32 %left, 1
  %finished = icmp eq i32 %fewer, 0
  br i1 %finished, label %done, label %step
done:
  %lost = icmp ne ${I} %remainder, 0
  %sticky = zext i1 %lost to ${I}
  %significand = or ${I} %quotient, %sticky
  %difference = sub i32 %e, %f
  %exponent = add i32 %difference, ${BIAS}
  %result = call ${F} @round_${MODE}(${I} %signs, i32 %exponent, ${I} %significand)
  ret ${F} %result
}

define ${F} @__powi${MODE}2(${F} %x, i32 %power) {
entry:
  %one = bitcast ${I} ${ONE} to ${F}
  %magnitude = call i32 @llvm.abs.i32(i32 %power, i1 false)
  br label %step
step:
  %product = phi ${F} [ %one, %entry ], [ %multiplied, %step ]
  %square = phi ${F} [ %x, %entry ], [ %squared, %step ]
  %rest = phi i32 [ %magnitude, %entry ], [ %halved, %step ]
  %odd = trunc i32 %rest to i1
  %factor = select i1 %odd, ${F} %square, ${F} %one
  %multiplied = fmul ${F} %product, %factor
  %squared = fmul ${F} %square, %square
  %halved = lshr i32 %rest, 1
  %finished = icmp eq i32 %halved, 0
  br i1 %finished, label %done, label %step
done:
  %negative = icmp slt i32 %power, 0
  %reciprocal = fdiv ${F} %one, %multiplied
  %result = select i1 %negative, ${F} %reciprocal, ${F} %multiplied
  ret ${F} %result
}

; Inlay expands comparisons in place. These are for code that calls them by name; each gives -1, 0 or 1.
define internal i32 @compare_${MODE}(${F} %x, ${F} %y, i32 %ifUnordered) {
  %less = fcmp olt ${F} %x, %y
  %greater = fcmp ogt ${F} %x, %y
  %unordered = fcmp uno ${F} %x, %y
  %above = zext i1 %greater to i32
  %order = select i1 %less, i32 -1, i32 %above
  %result = select i1 %unordered, i32 %ifUnordered, i32 %order
  ret i32 %result
}

define signext i32 @__unord${MODE}2(${F} %x, ${F} %y) {
  %unordered = fcmp uno ${F} %x, %y
  %result = zext i1 %unordered to i32
  ret i32 %result
}

define signext i32 @__eq${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 1)
  ret i32 %order
}

define signext i32 @__ne${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 1)
  ret i32 %order
}

define signext i32 @__lt${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 1)
  ret i32 %order
}

define signext i32 @__le${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 1)
  ret i32 %order
}

define signext i32 @__gt${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 -1)
  ret i32 %order
}

define signext i32 @__ge${MODE}2(${F} %x, ${F} %y) {
  %order = tail call i32 @compare_${MODE}(${F} %x, ${F} %y, i32 -1)
  ret i32 %order
}
