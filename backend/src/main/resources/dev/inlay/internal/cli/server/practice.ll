; What PracticeModule builds from: the module's frame, then passages in the manner of Clang's output, parted by "; --".
; $_ makes a name unique. $i64, $i32, $ptr and $double stand for an earlier value, and %$_i64 and so on define one.

%struct.Node = type { ptr, i64, i32, i16, i8, double, [4 x i32] }
%"class.practice::Pair" = type { %struct.Node, ptr }

@.str = private unnamed_addr constant [12 x i8] c"value: %ld\0A\00", align 1
@counter = dso_local global i32 0, align 4
@nodes = internal global [16 x %struct.Node] zeroinitializer, align 16
@methods = internal unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @.str, ptr @visit] }, align 8
@squares = internal constant [4 x i16] [i16 0, i16 1, i16 4, i16 9], align 2
@shared = external local_unnamed_addr global ptr, align 8

; Function Attrs: nounwind
declare noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1
declare noundef nonnull ptr @visit(ptr noundef nonnull align 8 dereferenceable(24), i64 noundef) local_unnamed_addr
declare zeroext i1 @test(ptr, i32, i8 signext, double, i64, ptr, i64, i32)
declare void @fail(ptr noundef) #2
declare i32 @__gxx_personality_v0(...)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1 immarg)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
declare void @llvm.assume(i1)
declare i32 @llvm.smax.i32(i32, i32)
declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare double @llvm.fabs.f64(double)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)

attributes #0 = { mustprogress uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" }
attributes #1 = { nofree nounwind memory(readwrite) "stack-protector-buffer-size"="8" }
attributes #2 = { cold noreturn }

!0 = !{!1, !1, i64 0}
!1 = !{!"long", !2, i64 0}
!2 = !{!"practice"}
!3 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.mustprogress"}
; --
  %$_field = getelementptr inbounds nuw i8, ptr $ptr, i64 $number
  %$_ptr = load ptr, ptr %$_field, align 8, !tbaa !0
  %$_element = getelementptr inbounds i64, ptr %$_ptr, i64 $i64
  %$_i64 = load i64, ptr %$_element, align 8, !tbaa !0
; --
  %$_field = getelementptr inbounds %"class.practice::Pair", ptr $ptr, i64 $i64, i32 0, i32 2
  %$_old = load i32, ptr %$_field, align 4, !tbaa !0
  %$_i32 = $operator i32 %$_old, $number
  store i32 %$_i32, ptr %$_field, align 4, !tbaa !0
  store ptr $ptr, ptr $ptr, align 8, !tbaa !0
  store i64 0, ptr $ptr, align 8
; --
  %$_byte = load i8, ptr $ptr, align 1
  %$_wide = zext i8 %$_byte to i32
  %$_i32 = $operator i32 %$_wide, $i32
  %$_half = trunc i32 %$_i32 to i16
  store i16 %$_half, ptr $ptr, align 2
  %$_next = $operator i8 %$_byte, 3
  store i8 %$_next, ptr $ptr, align 1
  %$_i64 = sext i16 %$_half to i64
; --
  %$_end = ptrtoint ptr $ptr to i64
  %$_bytes = sub nsw i64 %$_end, $i64
  %$_count = $operator i64 %$_bytes, $number
  %$_i64 = $operator i64 %$_count, $i64
  %$_i32 = trunc nuw i64 %$_i64 to i32
; --
  %$_less = icmp $predicate i32 $i32, $i32
  %$_same = icmp eq ptr $ptr, null
  %$_both = select i1 %$_less, i1 %$_same, i1 false
  %$_ptr = select i1 %$_both, ptr $ptr, ptr @nodes
  %$_flag = zext i1 %$_less to i32
  %$_i32 = tail call i32 @llvm.smax.i32(i32 %$_flag, i32 $i32)
  %$_least = tail call i64 @llvm.umin.i64(i64 $i64, i64 4611686018427387903)
  %$_i64 = tail call i64 @llvm.fshl.i64(i64 %$_least, i64 %$_least, i64 $number)
; --
  %$_test = icmp $predicate i64 $i64, $number
  br i1 %$_test, label %$_then, label %$_join
$_then:                                           ; preds = %$_start
  %$_called = tail call noundef nonnull ptr @visit(ptr noundef nonnull align 8 dereferenceable(24) $ptr, i64 noundef $i64)
  br label %$_join
$_join:
  %$_ptr = phi ptr [ $ptr, %$_start ], [ %$_called, %$_then ]
  %$_i32 = phi i32 [ 0, %$_start ], [ $i32, %$_then ]
; --
  %$_word = load i32, ptr $ptr, align 4
  %$_bits = and i32 %$_word, $number
  %$_clear = icmp eq i32 %$_bits, 0
  %$_above = icmp $predicate ptr $ptr, $ptr
  %$_either = or i1 %$_clear, %$_above
  br i1 %$_either, label %$_bad, label %$_good, !prof !3
$_bad:
  tail call void @fail(ptr noundef nonnull @.str) #2
  unreachable
$_good:
  call void @llvm.assume(i1 %$_above)
; --
  call void @llvm.lifetime.start.p0(i64 48, ptr nonnull %local)
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 %local, ptr align 8 $ptr, i64 $number, i1 false)
  %$_ptr = invoke noundef ptr @visit(ptr noundef nonnull %local, i64 $number)
          to label %$_returned unwind label %$_thrown
$_thrown:
  %$_exception = landingpad { ptr, i32 }
          cleanup
  %$_object = extractvalue { ptr, i32 } %$_exception, 0
  call void @llvm.memset.p0.i64(ptr align 1 %$_object, i8 0, i64 $i64, i1 false)
  resume { ptr, i32 } %$_exception
$_returned:
  call void @llvm.lifetime.end.p0(i64 48, ptr nonnull %local)
; --
  switch i32 $i32, label %$_join [
    i32 1, label %$_one
    i32 2, label %$_two
    i32 3, label %$_one
    i32 4, label %$_four
    i32 6, label %$_two
    i32 1$number, label %$_four
  ]
$_one:
  %$_printed = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i64 noundef $i64)
  br label %$_join
$_two:
  %$_counted = load i32, ptr @counter, align 4
  br label %$_four
$_four:
  %$_chosen = phi i32 [ %$_counted, %$_two ], [ -1, %$_start ], [ -1, %$_start ]
  store ptr getelementptr inbounds (i8, ptr @methods, i64 16), ptr @shared, align 8
  br label %$_join
$_join:
  %$_i32 = phi i32 [ 0, %$_start ], [ %$_printed, %$_one ], [ %$_chosen, %$_four ]
; --
  br label %$_loop
$_loop:
  %$_index = phi i64 [ 0, %$_start ], [ %$_next, %$_loop ]
  %$_sum = phi double [ 0.000000e+00, %$_start ], [ %$_double, %$_loop ]
  %$_place = getelementptr inbounds nuw [16 x %struct.Node], ptr $ptr, i64 0, i64 %$_index, i32 5
  %$_item = load double, ptr %$_place, align 8, !tbaa !0
  %$_scaled = fmul double %$_item, $double
  %$_double = fadd double %$_sum, %$_scaled
  %$_next = add nuw nsw i64 %$_index, 1
  %$_done = icmp eq i64 %$_next, $i64
  br i1 %$_done, label %$_after, label %$_loop, !llvm.loop !4
$_after:
; --
  br label %$_loop
$_loop:
  %$_ptr = phi ptr [ $ptr, %$_start ], [ %$_link, %$_latch ]
  %$_method = load ptr, ptr %$_ptr, align 8
  %$_absent = icmp eq ptr %$_method, null
  br i1 %$_absent, label %$_latch, label %$_call
$_call:
  %$_stop = call zeroext i1 %$_method(ptr %$_ptr, i32 $i32, i8 signext 1, double $double, i64 $i64, ptr $ptr, i64 $i64, i32 2)
  br i1 %$_stop, label %$_after, label %$_latch
$_latch:
  %$_link = getelementptr inbounds i8, ptr %$_ptr, i64 -$number
  %$_more = icmp $predicate ptr %$_link, $ptr
  br i1 %$_more, label %$_loop, label %$_after
$_after:
; --
  %$_real = sitofp i32 $i32 to float
  %$_ratio = fdiv float %$_real, 2.550000e+02
  %$_long = fpext float %$_ratio to double
  %$_size = tail call double @llvm.fabs.f64(double $double)
  %$_small = fcmp olt double %$_size, 0x3FB999999999999A
  %$_double = select i1 %$_small, double %$_long, double %$_size
  %$_i32 = fptosi double %$_double to i32
; --
  %$_first = insertelement <4 x i32> poison, i32 $i32, i64 0
  %$_splat = shufflevector <4 x i32> %$_first, <4 x i32> poison, <4 x i32> zeroinitializer
  %$_bytes = load <4 x i8>, ptr $ptr, align 1
  %$_lanes = zext <4 x i8> %$_bytes to <4 x i32>
  %$_mixed = $operator <4 x i32> %$_lanes, <i32 3, i32 3, i32 3, i32 3>
  %$_less = icmp $predicate <4 x i32> %$_mixed, %$_splat
  %$_chosen = select <4 x i1> %$_less, <4 x i32> %$_mixed, <4 x i32> %$_splat
  %$_i32 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %$_chosen)
; --
  %$_pair = load <2 x double>, ptr $ptr, align 8
  %$_turned = shufflevector <2 x double> %$_pair, <2 x double> poison, <2 x i32> <i32 1, i32 0>
  %$_product = fmul <2 x double> %$_pair, %$_turned
  store <2 x double> %$_product, ptr $ptr, align 16
  %$_double = extractelement <2 x double> %$_product, i64 1
