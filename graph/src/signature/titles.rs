//! Titles for the node types that the last part of their id does not tell apart.

/// The title of a node type, if it is not the last part of its id.
pub(super) fn title(id: &str) -> Option<&'static str> {
    TITLES.binary_search_by_key(&id, |(is, _)| is).ok().map(|index| TITLES[index].1)
}

/// In order of id.
const TITLES: &[(&str, &str)] = &[
    ("battle.begin", "Begin battle"),
    ("battle.end", "End battle"),
    ("battle.join", "Join battle"),
    ("battle.leave", "Leave battle"),
    ("camera.follow", "Camera follows"),
    ("camera.reset", "Reset camera"),
    ("color.make", "Make colour"),
    ("cutscene.play", "Cutscene"),
    ("event.any", "Any emits"),
    ("game.load", "Load game"),
    ("game.save", "Save game"),
    ("graph.place", "Placed graph"),
    ("input.lock", "Lock input"),
    ("item.changed", "Items changed"),
    ("item.give", "Give item"),
    ("item.take", "Take item"),
    ("item.transfer", "Transfer item"),
    ("level.entered", "Level entered"),
    ("level.left", "Level left"),
    ("light.set", "Set light"),
    ("map.get", "Get entry"),
    ("map.set", "Set entry"),
    ("music.play", "Play music"),
    ("music.stop", "Stop music"),
    ("object.get", "Get from object"),
    ("object.ports", "Placed object"),
    ("object.set", "Set on object"),
    ("quest.begin", "Begin quest"),
    ("quest.changed", "Quests changed"),
    ("random.float", "Random float"),
    ("random.int", "Random int"),
    ("screen.close", "Close screen"),
    ("screen.entered", "Screen entered"),
    ("screen.left", "Screen left"),
    ("screen.open", "Open screen"),
    ("sound.play", "Play sound"),
    ("sprite.play", "Play animation"),
    ("stat.change", "Change stat"),
    ("stat.set", "Set stat"),
    ("state.is", "In state"),
    ("tile.set", "Set tile"),
    ("time.tick", "Tick number"),
    ("walk.by", "Walk by"),
    ("walk.stop", "Stop walking"),
    ("walk.to", "Walk to"),
    ("walk.to_object", "Walk to object"),
    ("walk.to_pointer", "Walk to pointer"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_title_is_found() {
        TITLES.iter().for_each(|(id, own)| assert_eq!(title(id), Some(*own)));
    }
}
