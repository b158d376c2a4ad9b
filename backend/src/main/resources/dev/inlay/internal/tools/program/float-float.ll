; The conversion from ${OTHER_F} to ${F}. A NaN keeps the top of its payload.

define ${F} @__${DIRECTION}${OTHER_MODE}${MODE}2(${OTHER_F} %x) {
  %a = bitcast ${OTHER_F} %x to ${OTHER_I}
  %negative = icmp slt ${OTHER_I} %a, 0
  %sign = select i1 %negative, ${I} ${SIGN}, ${I} 0
  %magnitude = and ${OTHER_I} %a, ${OTHER_MAGNITUDE}
  %m = call ${OTHER_I} @significand_${OTHER_MODE}(${OTHER_I} %magnitude)
  %wide = resize ${OTHER_I} %m to ${WIDER}
  %spare = sub ${WIDER} ${WIDER_POINT}, ${OTHER_POINT}
  %raised = shl ${WIDER} %wide, %spare
  %significand = call ${I} @top_${WIDER}_${MODE}(${WIDER} %raised)
  %isFinite = icmp ult ${OTHER_I} %magnitude, ${OTHER_INFINITY}
  br i1 %isFinite, label %finite, label %special
finite:
  %e = call i32 @exponent_${OTHER_MODE}(${OTHER_I} %magnitude)
  %power = sub i32 %e, ${OTHER_BIAS}
  %exponent = add i32 %power, ${BIAS}
  %result = call ${F} @round_${MODE}(${I} %sign, i32 %exponent, ${I} %significand)
  ret ${F} %result
special:
  %isNan = icmp ugt ${OTHER_I} %magnitude, ${OTHER_INFINITY}
  %payload = lshr ${I} %significand, ${GUARD}
  %nan = or ${I} %payload, ${QUIET_NAN}
  %unsigned = select i1 %isNan, ${I} %nan, ${I} ${INFINITY}
  %bits = or ${I} %unsigned, %sign
  %given = bitcast ${I} %bits to ${F}
  ret ${F} %given
}
