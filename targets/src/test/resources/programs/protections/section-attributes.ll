; The attributes "data-section", "bss-section" and "rodata-section" choose a variable's section.
; prints: 1 1 1

@filled = global i32 1 #0
@blank = global i32 0 #0
@fixed = constant i32 3 #0
@__start_own_data = extern_weak global i8
@__start_own_bss = extern_weak global i8
@__start_own_rodata = extern_weak global i8
@format = private constant [10 x i8] c"%d %d %d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @same(ptr %a, ptr %b) noinline {
  %equal = icmp eq ptr %a, %b
  %result = zext i1 %equal to i32
  ret i32 %result
}

define i32 @main() {
  %data = call i32 @same(ptr @filled, ptr @__start_own_data)
  %bss = call i32 @same(ptr @blank, ptr @__start_own_bss)
  %rodata = call i32 @same(ptr @fixed, ptr @__start_own_rodata)
  call i32 (ptr, ...) @printf(ptr @format, i32 %data, i32 %bss, i32 %rodata)
  ret i32 0
}

attributes #0 = { "data-section"="own_data" "bss-section"="own_bss" "rodata-section"="own_rodata" }
