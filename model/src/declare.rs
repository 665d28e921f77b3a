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
            fn emit(&self) -> proc_macro2::TokenStream {
                $crate::declare::emit::record(stringify!($name), &[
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
            fn emit(&self) -> proc_macro2::TokenStream {
                match self {$(
                    Self::$variant $(($($part),*))? => $crate::declare::emit::variant(
                        stringify!($name),
                        stringify!($variant),
                        &[$($($part),*)?],
                    ),
                )*}
            }
        }
    )*};
}

#[cfg(feature = "emit")]
pub(crate) mod emit {
    use proc_macro2::{Ident, Literal, Span, TokenStream};
    use quote::{ToTokens, quote};

    use crate::{Condition, Operation, Type};

    /// Prints a declaration as a constant Rust expression.
    pub trait Emit {
        fn emit(&self) -> TokenStream;
    }

    /// The constant that stands for a snake-case name in generated code.
    pub fn constant_name(name: &str) -> Ident {
        ident(&name.to_ascii_uppercase())
    }

    fn ident(name: &str) -> Ident {
        Ident::new(name, Span::call_site())
    }

    pub fn record(name: &str, fields: &[(&str, Option<&dyn Emit>)]) -> TokenStream {
        let name = ident(name);
        let given = fields.iter().filter_map(|(field, value)| {
            let (value, field) = ((*value)?.emit(), ident(field));
            Some(quote!(#field: #value,))
        });
        let rest = fields.iter().any(|(_, value)| value.is_none()).then(|| quote!(..#name::BLANK));
        quote!(#name { #(#given)* #rest })
    }

    pub fn variant(name: &str, variant: &str, parts: &[&dyn Emit]) -> TokenStream {
        let (name, variant) = (ident(name), ident(variant));
        if parts.is_empty() {
            return quote!(#name::#variant);
        }
        let parts = parts.iter().map(|part| part.emit());
        quote!(#name::#variant(#(#parts),*))
    }

    macro_rules! emit_as {
        ($($type:ty => |$value:ident| $tokens:expr;)*) => {$(
            impl Emit for $type {
                fn emit(&self) -> TokenStream {
                    let $value = *self;
                    $tokens.into_token_stream()
                }
            }
        )*};
    }

    emit_as! {
        bool => |value| value;
        u16 => |value| Literal::u16_unsuffixed(value);
        u32 => |value| Literal::u32_unsuffixed(value);
        u64 => |value| Literal::u64_unsuffixed(value);
        i64 => |value| Literal::i64_unsuffixed(value);
        f64 => |value| Literal::f64_unsuffixed(value);
        &'static str => |value| Literal::string(value);
        &'static Type => |value| borrowed(Type::emit(value));
        &'static Condition => |value| borrowed(Condition::emit(value));
        // Types share operations, so each is printed once and named everywhere else.
        &'static Operation => |value| {
            let name = constant_name(value.constant);
            quote!(&crate::operations::#name)
        };
    }

    fn borrowed(tokens: TokenStream) -> TokenStream {
        quote!(&#tokens)
    }

    impl<T: Emit> Emit for Option<T> {
        fn emit(&self) -> TokenStream {
            self.as_ref().map(Emit::emit).map_or_else(|| quote!(None), |value| quote!(Some(#value)))
        }
    }

    impl<T: Emit> Emit for &'static [T] {
        fn emit(&self) -> TokenStream {
            let items = self.iter().map(Emit::emit);
            quote!(&[#(#items),*])
        }
    }

    impl<A: Emit, B: Emit> Emit for (A, B) {
        fn emit(&self) -> TokenStream {
            let (first, second) = (self.0.emit(), self.1.emit());
            quote!((#first, #second))
        }
    }
}
