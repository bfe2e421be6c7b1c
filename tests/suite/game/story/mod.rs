//! Levels, clocks, cutscenes, screens and quests.
