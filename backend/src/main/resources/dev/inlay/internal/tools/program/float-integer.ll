; Conversions between ${F} and ${OTHER_I}, by way of the wider of their integers.

define internal ${F} @from_${OTHER_MODE}_${MODE}(${I} %sign, ${OTHER_I} %magnitude) {
  %wide = resize ${OTHER_I} %magnitude to ${WIDER}
  %marked = or ${WIDER} %wide, 1
  %zeros = call ${WIDER} @llvm.ctlz.${WIDER}(${WIDER} %marked, i1 true)
  %raised = shl ${WIDER} %wide, %zeros
  %significand = call ${I} @top_${WIDER}_${MODE}(${WIDER} %raised)
  %count = resize ${WIDER} %zeros to i32
  %power = sub i32 ${WIDER_POINT}, %count
  %exponent = add i32 %power, ${BIAS}
  %result = call ${F} @round_${MODE}(${I} %sign, i32 %exponent, ${I} %significand)
  ret ${F} %result
}

; The upper bits of a wider integer, with the lowest set if any below them is.
define internal ${I} @top_${WIDER}_${MODE}(${WIDER} %value) {
  %spare = sub ${WIDER} ${WIDER_POINT}, ${POINT}
  %upper = lshr ${WIDER} %value, %spare
  %back = shl ${WIDER} %upper, %spare
  %lost = icmp ne ${WIDER} %back, %value
  %sticky = zext i1 %lost to ${I}
  %narrow = resize ${WIDER} %upper to ${I}
  %result = or ${I} %narrow, %sticky
  ret ${I} %result
}

define ${F} @__floatun${OTHER_MODE}${MODE}(${OTHER_I} %value) {
  %result = tail call ${F} @from_${OTHER_MODE}_${MODE}(${I} 0, ${OTHER_I} %value)
  ret ${F} %result
}

define ${F} @__float${OTHER_MODE}${MODE}(${OTHER_I} %value) {
  %negative = icmp slt ${OTHER_I} %value, 0
  %sign = sext i1 %negative to ${I}
  %magnitude = call ${OTHER_I} @llvm.abs.${OTHER_I}(${OTHER_I} %value, i1 false)
  %result = tail call ${F} @from_${OTHER_MODE}_${MODE}(${I} %sign, ${OTHER_I} %magnitude)
  ret ${F} %result
}

; A number that does not fit gives any result.
define ${OTHER_I} @__fix${MODE}${OTHER_MODE}(${F} %x) {
  %a = bitcast ${F} %x to ${I}
  %magnitude = and ${I} %a, ${MAGNITUDE}
  %isFraction = icmp ult ${I} %magnitude, ${ONE}
  br i1 %isFraction, label %zero, label %general
zero:
  ret ${OTHER_I} 0
general:
  %e = call i32 @exponent_${MODE}(${I} %magnitude)
  %m = call ${I} @significand_${MODE}(${I} %magnitude)
  %wide = resize ${I} %m to ${WIDER}
  %spare = sub ${WIDER} ${WIDER_POINT}, ${POINT}
  %placed = shl ${WIDER} %wide, %spare
  %raised = shl ${WIDER} %placed, 1
  %power = sub i32 %e, ${BIAS}
  %below = sub i32 ${WIDER_POINT}, %power
  %excess = add i32 %below, 1
  %limited = call i32 @llvm.smax.i32(i32 %excess, i32 0)
  %count = resize i32 %limited to ${WIDER}
  %whole = lshr ${WIDER} %raised, %count
  %size = resize ${WIDER} %whole to ${OTHER_I}
  %negated = sub ${OTHER_I} 0, %size
  %negative = icmp slt ${I} %a, 0
  %result = select i1 %negative, ${OTHER_I} %negated, ${OTHER_I} %size
  ret ${OTHER_I} %result
}

define ${OTHER_I} @__fixuns${MODE}${OTHER_MODE}(${F} %x) {
  %result = tail call ${OTHER_I} @__fix${MODE}${OTHER_MODE}(${F} %x)
  ret ${OTHER_I} %result
}
