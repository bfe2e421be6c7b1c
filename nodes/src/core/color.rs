//! Colours and their channels, each from 0 to 255.

use wirework_vm::{Color, Host, Library, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    library.add("color.make", make());
    library.add("color.with_alpha", with_alpha());
    library.add("color.red", red());
    library.add("color.green", green());
    library.add("color.blue", blue());
    library.add("color.alpha", alpha());
}

node! {
    /// A Color from its channels. Each is kept between 0 and 255.
    fn make(red: i64, green: i64, blue: i64, alpha: i64 = 255) -> Color {
        Color([red, green, blue, alpha].map(channel))
    }

    /// The same Color with another alpha, from 0 (clear) to 255 (opaque).
    fn with_alpha(color: Color, alpha: i64) -> Color {
        let Color([red, green, blue, _]) = color;
        Color([red, green, blue, channel(alpha)])
    }

    /// A Color's red, from 0 to 255.
    fn red(color: Color) -> i64 {
        color.0[0].into()
    }

    /// A Color's green, from 0 to 255.
    fn green(color: Color) -> i64 {
        color.0[1].into()
    }

    /// A Color's blue, from 0 to 255.
    fn blue(color: Color) -> i64 {
        color.0[2].into()
    }

    /// A Color's alpha, from 0 (clear) to 255 (opaque).
    fn alpha(color: Color) -> i64 {
        color.0[3].into()
    }
}

fn channel(value: i64) -> u8 {
    value.clamp(0, 255) as u8
}
