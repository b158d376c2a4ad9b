; A call that counts on registers which a linker's stub may overwrite takes its callee from the GOT.
; flags: -relocation-model=pic
; prints: done
; x86_64: keeps@GOTPCREL
; aarch64: :got:keeps
; riscv64: got_pcrel_hi\(keeps\)

@text = private constant [5 x i8] c"done\00"

declare i32 @puts(ptr)

define preserve_mostcc void @keeps() noinline {
  call i32 @puts(ptr @text)
  ret void
}

define i32 @main() {
  call preserve_mostcc void @keeps()
  ret i32 0
}
