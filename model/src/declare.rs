//! `record!` and `choice!` define a declaration once, with its blank value and its printed form.

/// The value that a field has when generated code leaves it out.
pub trait Blank {
    const BLANK: Self;
}

macro_rules! blanks {
    ($($type:ty = $value:expr),*) => {$(
        impl Blank for $type {
            const BLANK: Self = $value;
        }
    )*};
}
blanks!(bool = false, u16 = 0, u32 = 0, u64 = 0, &'static str = "");

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

impl<T> Blank for &'static [T] {
    const BLANK: Self = &[];
}

/// Gives a value that the generator built the lifetime of a constant. The generator runs once and exits.
pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// [`leak`] for text.
pub fn leak_str(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

macro_rules! record {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl $name {
            pub const BLANK: Self = Self { $($field: <$type as $crate::Blank>::BLANK,)* };
        }

        impl $crate::Blank for $name {
            const BLANK: Self = Self::BLANK;
        }

        #[cfg(feature = "emit")]
        impl $crate::Emit for $name {
            fn emit(&self) -> syn::Expr {
                $crate::emit::record(stringify!($name), &[
                    $((stringify!($field), (self.$field != Self::BLANK.$field).then_some(&self.$field as _)),)*
                ])
            }
        }
    )*};
}

macro_rules! choice {
    ($($(#[$meta:meta])* pub enum $name:ident $(= $blank:ident)? {
        $($(#[$variant_meta:meta])* $variant:ident $(($($part:ident: $type:ty),*))?,)*
    })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub enum $name {
            $($(#[$variant_meta])* $variant $(($($type),*))?,)*
        }

        $(impl $crate::Blank for $name {
            const BLANK: Self = Self::$blank;
        })?

        #[cfg(feature = "emit")]
        impl $crate::Emit for $name {
            fn emit(&self) -> syn::Expr {
                match self {$(
                    Self::$variant $(($($part),*))? => $crate::emit::variant(
                        stringify!($name),
                        stringify!($variant),
                        &[$($($part),*)?],
                    ),
                )*}
            }
        }
    )*};
}
