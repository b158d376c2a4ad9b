@cell = internal global i32 1

declare i32 @__gcc_personality_v0(...)
declare dso_local void @throw()
declare void @landed(ptr, i32 signext, i32 signext)

define void @catch_at_once(i32 %kept) uwtable {
  call void @catch(ptr @throw, i32 %kept)
  ret void
}

define void @catch_through_frames(i32 %kept) uwtable {
  call void @catch(ptr @with_room, i32 %kept)
  ret void
}

define void @catch(ptr %function, i32 %kept) uwtable noinline personality ptr @__gcc_personality_v0 {
  invoke void %function() to label %done unwind label %pad
pad:
  %pair = landingpad {ptr, i32} cleanup
  %object = extractvalue {ptr, i32} %pair, 0
  %selector = extractvalue {ptr, i32} %pair, 1
  call void @landed(ptr %object, i32 signext %selector, i32 signext %kept)
  br label %done
done:
  ret void
}

define internal void @with_room() uwtable noinline {
  %bytes = load volatile i32, ptr @cell
  %room = alloca i32, i32 %bytes
  store volatile i32 0, ptr %room
  call void @with_registers()
  store volatile i32 %bytes, ptr %room
  ret void
}

define internal void @with_registers() uwtable noinline {
  %a = load volatile i32, ptr @cell
  %b = load volatile i32, ptr @cell
  %c = load volatile i32, ptr @cell
  call void @throw()
  store volatile i32 %a, ptr @cell
  store volatile i32 %b, ptr @cell
  store volatile i32 %c, ptr @cell
  ret void
}
