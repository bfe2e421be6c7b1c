//! The macros that turn documented Rust items into pins and help.

/// Turns documented functions into functions that give a [`NodeType`](crate::NodeType).
///
/// The doc comment becomes the node's help, each parameter a pin, and the return type its outputs (see
/// [`Param`](crate::Param) and [`Outcome`](crate::Outcome)). `= literal` after a parameter's type is the pin's default.
/// The first parameters say what kind of node it is:
///
/// | Starts with | The node |
/// |---|---|
/// | anything else | is pure |
/// | `cx: &Context<Host>` | is pure, and reads the VM or its host |
/// | `cx: &mut Context<Host>` | is a step |
/// | `name: &mut Type` | is a step that changes the variable in its `name` setting |
/// | `cx: &mut Context<Host>, name: &mut Type` | is both |
/// | `cx: &mut Context<Host>, memory: &mut [i64; N]` | is a step that remembers `N` Ints in each instance |
///
/// A step that returns [`Next`](crate::Next) chooses its flow output, and one that returns [`Waiting`](crate::Waiting)
/// can wait for its host. An `Err` faults the flow.
///
/// Write `fn name<H>` and `Context<H>` for a node that works with any host.
#[macro_export]
macro_rules! node {
    ($($(#[doc = $doc:literal])+ $vis:vis fn $name:ident $(<$any:ident>)? ($($params:tt)*) $(-> $returns:ty)? $body:block)*) => {
        $($crate::node! { @sort [$($doc)+] [$vis $name] [$($any)?] [($($returns)?)] $body $($params)* })*
    };

    (@sort $doc:tt $name:tt $any:tt $returns:tt $body:block
        $cx:ident: &mut Context<$host:ty>, $memory:ident: &mut [i64; $size:literal] $(, $($rest:tt)*)?) => {
        $crate::node! { @make $doc $name $any [$host] true true $returns $body
            [$cx: &mut $crate::Context<'_, $host>] [$memory: $size] [] $($($rest)*)? }
    };
    (@sort $doc:tt $name:tt $any:tt $returns:tt $body:block
        $cx:ident: &mut Context<$host:ty>, $place:ident: &mut $ty:ty $(, $($rest:tt)*)?) => {
        $crate::node! { @make $doc $name $any [$host] true true $returns $body
            [$cx: &mut $crate::Context<'_, $host>] [] [$place: $ty] $($($rest)*)? }
    };
    (@sort $doc:tt $name:tt $any:tt $returns:tt $body:block $cx:ident: &mut Context<$host:ty> $(, $($rest:tt)*)?) => {
        $crate::node! { @make $doc $name $any [$host] true true $returns $body
            [$cx: &mut $crate::Context<'_, $host>] [] [] $($($rest)*)? }
    };
    (@sort $doc:tt $name:tt $any:tt $returns:tt $body:block $cx:ident: &Context<$host:ty> $(, $($rest:tt)*)?) => {
        $crate::node! { @make $doc $name $any [$host] false true $returns $body
            [$cx: &$crate::Context<'_, $host>] [] [] $($($rest)*)? }
    };
    (@sort $doc:tt $name:tt [] $returns:tt $body:block $place:ident: &mut $ty:ty $(, $($rest:tt)*)?) => {
        $crate::node! { @make $doc $name [H] [H] true false $returns $body [] [] [$place: $ty] $($($rest)*)? }
    };
    (@sort $doc:tt $name:tt [] $returns:tt $body:block $($rest:tt)*) => {
        $crate::node! { @make $doc $name [H] [H] false false $returns $body [] [] [] $($rest)* }
    };

    (@make [$($doc:literal)+] [$vis:vis $name:ident] [$($any:ident)?] [$host:ty] $is_step:literal $uses_context:literal
        [$returns:ty] $body:block [$($cx:ident: $context:ty)?] [$($memory:ident: $size:literal)?]
        [$($place:ident: $place_ty:ty)?] $($param:ident: $ty:ty $(= $default:expr)?),* $(,)?
    ) => {
        $(#[doc = $doc])+
        #[allow(unused_parens, clippy::redundant_closure_call)]
        $vis fn $name $(<$any: $crate::Host>)? () -> $crate::NodeType<$host> {
            $crate::NodeType::from_function(
                $is_step,
                $uses_context,
                concat!($($doc),+),
                |signature| {
                    $(signature.memory = $size;)?
                    $(
                        let place = <$place_ty as $crate::Data>::pin_of(signature);
                        signature.add_place(place);
                    )?
                    $(<$ty as $crate::Param>::declare(signature, stringify!($param), None $(.or(Some($default.into())))?);)*
                    <$returns as $crate::Outcome>::declare(signature);
                },
                |_context, call| {
                    $(let mut $memory = call.memory::<$size>();)?
                    $(let mut $place = <$place_ty as $crate::Data>::from_value(call.take());)?
                    $(let $param = <$ty as $crate::Param>::take(call);)*
                    // The variable that it changes goes back even after a panic.
                    let outcome = ::std::panic::catch_unwind(::std::panic::AssertUnwindSafe(|| -> $returns {
                        $(let $cx: $context = _context;)?
                        $(let $memory = &mut $memory;)?
                        $(let $place = &mut $place;)?
                        $body
                    }));
                    $(call.remember(&$memory);)?
                    $(call.put_back($crate::Data::into_value($place));)?
                    $crate::Outcome::finish(outcome.unwrap_or_else(|panic| ::std::panic::resume_unwind(panic)), call)
                },
            )
        }
    };
}

/// Declares a struct whose fields are a node's data outputs.
#[macro_export]
macro_rules! outputs {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty),* $(,)? })*) => {$(
        $(#[$meta])*
        $vis struct $name {
            $($(#[$field_meta])* $vis $field: $ty,)*
        }

        impl $crate::Outcome for $name {
            fn declare(signature: &mut $crate::Signature) {
                $(
                    let ty = <$ty as $crate::Data>::pin_of(signature);
                    signature.add_output(stringify!($field), ty);
                )*
            }

            fn finish(self, call: &mut $crate::Call) -> Result<(), $crate::Failure> {
                $(call.give($crate::Data::into_value(self.$field));)*
                Ok(())
            }
        }
    )*};
}

/// Declares an enum whose variants have names in graphs.
///
/// As a parameter it is a setting, whose default is the first variant. In [`Via`](crate::Via) it names flow inputs, and
/// in [`Next`](crate::Next) flow outputs.
#[macro_export]
macro_rules! names {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal),+ $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name {
            $($(#[$each])* $variant,)+
        }

        impl $crate::Names for $name {
            const ALL: &'static [(Self, &'static str)] = &[$((Self::$variant, $text)),+];

            fn index(self) -> usize {
                self as usize
            }
        }

        impl $crate::Param for $name {
            fn declare(signature: &mut $crate::Signature, name: &str, _: Option<$crate::Input>) {
                signature.add_choice(name, &[$($text),+]);
            }

            fn take(call: &mut $crate::Call) -> Self {
                <Self as $crate::Names>::ALL[<i64 as $crate::Param>::take(call) as usize].0
            }
        }
    )*};
}
