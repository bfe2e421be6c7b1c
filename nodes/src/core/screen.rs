//! What graphs can hear and ask about screens and cutscenes.

use wirework_vm::{Failure, Graph, Host, Library, NodeType, SCREEN_ENTERED, SCREEN_LEFT, node};

pub(super) fn register<H: Host>(library: &mut Library<H>) {
    let event = |help| NodeType::event::<()>(help);
    library.add(SCREEN_ENTERED, event("Starts a flow when this screen has opened, and when one above it has closed."));
    library.add(SCREEN_LEFT, event("Starts a flow when this screen closes, and when another opens above it."));
    library.add("screen.close", close());
    library.add("screen.is_open", is_open());
    library.add("cutscene.is_playing", is_playing());
}

node! {
    /// Closes this screen. The flow that opened it goes on at `closed`.
    fn close<H>(cx: &mut Context<H>) -> Result<(), Failure> {
        let this = cx.this();
        if cx.prefab_of(this).is_some() {
            return Err("only a screen's own graph can close it".into());
        }
        cx.close_screen(this);
        Ok(())
    }

    /// Whether a graph is open as a screen.
    fn is_open<H>(cx: &Context<H>, screen: Graph) -> bool {
        cx.screens().iter().any(|open| cx.graphs_of(open.object).any(|graph| graph == screen.0))
    }

    /// Whether a cutscene is playing.
    fn is_playing<H>(cx: &Context<H>) -> bool {
        cx.in_cutscene()
    }
}
