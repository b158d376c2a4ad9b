; What C programs commonly do. The symbols that stay undefined are those that a runtime must supply.
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define void @memory(ptr %to, ptr %from, i32 %size) nounwind {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 %size, i1 true)
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %from, i32 %size, i1 true)
  call void @llvm.memset.p0.i32(ptr %to, i8 0, i32 %size, i1 true)
  ret void
}

define i64 @integers(i32 %a, i32 %b, i64 %x, i64 %y) nounwind {
  %a1 = mul i32 %a, %b
  %a2 = sdiv i32 %a1, %a
  %a3 = udiv i32 %a2, %b
  %a4 = srem i32 %a3, %a
  %a5 = urem i32 %a4, %b
  %x0 = sext i32 %a5 to i64
  %x1 = mul i64 %x0, %y
  %x2 = sdiv i64 %x1, %x
  %x3 = udiv i64 %x2, %y
  %x4 = srem i64 %x3, %x
  %x5 = urem i64 %x4, %y
  %x6 = shl i64 %x5, %x
  %x7 = ashr i64 %x6, %y
  ret i64 %x7
}

define i64 @floats(float %a, i32 %n, double %x, i64 %m) nounwind {
  %b = sitofp i32 %n to float
  %a1 = fadd float %a, %b
  %a2 = fsub float %a1, %b
  %a3 = fmul float %a2, %a
  %a4 = fdiv float %a3, %b
  %x0 = fpext float %a4 to double
  %y = sitofp i64 %m to double
  %x1 = fadd double %x0, %y
  %x2 = fsub double %x1, %x
  %x3 = fmul double %x2, %y
  %x4 = fdiv double %x3, %x
  %less = fcmp olt double %x4, %y
  %whole = fptosi double %x4 to i64
  %r = select i1 %less, i64 %whole, i64 %m
  ret i64 %r
}
