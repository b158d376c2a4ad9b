; An int64x1_t travels in a vector register, alone or in a list.
; targets: aarch64
; link: single-lanes.c
; prints: 4321
define <1 x i64> @sum(i32 %small, <1 x i64> %single, [2 x <1 x i64>] %pair) {
  %wide = sext i32 %small to i64
  %a = bitcast i64 %wide to <1 x i64>
  %b = extractvalue [2 x <1 x i64>] %pair, 0
  %c = extractvalue [2 x <1 x i64>] %pair, 1
  %ab = add <1 x i64> %a, %b
  %abc = add <1 x i64> %ab, %c
  %all = add <1 x i64> %abc, %single
  ret <1 x i64> %all
}
