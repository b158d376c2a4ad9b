#![no_std]
#![allow(dead_code)]

pub enum Token<'a> {
    End,
    Number(i32),
    Word { text: &'a str, upper: bool },
}

static mut SINK: usize = 0;

#[no_mangle]
#[inline(never)]
pub fn stop(seen: usize) {
    unsafe { SINK = seen }
}

#[no_mangle]
pub extern "C" fn main() -> i32 {
    let number = Token::Number(-7);
    let word = Token::Word { text: "tea", upper: true };
    let some = Some(&number);
    let none: Option<&Token> = None;
    let pair = (1u8, 2.5f64);
    stop(&word as *const _ as usize ^ &some as *const _ as usize ^ &none as *const _ as usize ^ &pair as *const _ as usize);
    0
}
