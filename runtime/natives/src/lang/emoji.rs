//! The emoji properties of `Character`, for which Java 17's library has no data.

use unicode_properties::EmojiStatus::{self, *};
use unicode_properties::UnicodeEmoji;

use crate::glue::{native, natives};

fn character(code_point: i32) -> Option<char> {
    char::from_u32(code_point.cast_unsigned())
}

fn status(code_point: i32) -> EmojiStatus {
    character(code_point).map_or(NonEmoji, char::emoji_status)
}

#[native("java.lang.Character")]
fn is_emoji(code_point: i32) -> bool {
    character(code_point).is_some_and(char::is_emoji_char)
}

#[native("java.lang.Character")]
fn is_emoji_component(code_point: i32) -> bool {
    matches!(
        status(code_point),
        NonEmojiButEmojiComponent
            | EmojiOtherAndEmojiComponent
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    )
}

#[native("java.lang.Character")]
fn is_emoji_presentation(code_point: i32) -> bool {
    matches!(
        status(code_point),
        EmojiPresentation
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    )
}

#[native("java.lang.Character")]
fn is_emoji_modifier(code_point: i32) -> bool {
    status(code_point) == EmojiPresentationAndModifierAndEmojiComponent
}

#[native("java.lang.Character")]
fn is_emoji_modifier_base(code_point: i32) -> bool {
    matches!(status(code_point), EmojiModifierBase | EmojiPresentationAndModifierBase)
}

natives![is_emoji, is_emoji_component, is_emoji_presentation, is_emoji_modifier, is_emoji_modifier_base];
