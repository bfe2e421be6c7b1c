//! The steps that walk the player about, by holding the direction actions as a person would.

use std::collections::VecDeque;

use wirework_game::Game;
use wirework_graph::Type;
use wirework_graph::document::Walker;
use wirework_vm::{Data, Object, Value, Vec2};
use wirework_world::space::centre;

use crate::failure::{Outcome, failure};
use crate::play::{PATIENCE, Player};
use crate::scope::parse;

/// In seconds: a walk that takes longer has no end, and a player who stands for longer is stuck.
const LONGEST_WALK: f64 = 120.0;
const LONGEST_STAND: f64 = 5.0;
/// How often a route is found again while its goal moves or the player does not, in seconds.
const RETHINK: f64 = 0.25;
const WAYS: [(&str, f64, f64); 4] = [("left", -1.0, 0.0), ("right", 1.0, 0.0), ("up", 0.0, -1.0), ("down", 0.0, 1.0)];

#[derive(Clone, Copy)]
enum Goal {
    Point(Vec2),
    Beside(Object),
    Facing(Object),
}

#[derive(PartialEq)]
enum End {
    Arrived,
    /// Something has taken the controls, or moved the player to another level.
    Interrupted,
}

impl Player {
    pub fn walk_to(&mut self, place: &str) -> Outcome {
        self.await_controls()?;
        let goal = match self.scope.evaluate(&mut self.session.game, &parse(place)?)? {
            (_, Value::Object(object)) => Goal::Beside(object),
            (Type::Vec2, point) => Goal::Point(Vec2::from_value(point)),
            (ty, _) => return Err(failure(format!("expected an object or a Vec2 to walk to, found {ty}"), [])),
        };
        self.walk(goal, place)?;
        while self.session.game.world.is_travelling() && !self.session.game.has_quit() {
            self.run(1)?;
        }
        Ok(())
    }

    pub fn talk(&mut self, name: &str) -> Outcome {
        self.await_controls()?;
        let object = match self.scope.evaluate(&mut self.session.game, &parse(name)?)? {
            (_, Value::Object(object)) => object,
            (ty, _) => return Err(failure(format!("expected an object to talk to, found {ty}"), [])),
        };
        if self.walk(Goal::Facing(object), name)? == End::Interrupted {
            let advice = "`WalkTo` it first, and deal with what happens".into();
            return Err(failure(format!("something took the controls on the way to `{name}`"), [advice]));
        }
        self.fresh_press("confirm")
    }

    fn can_steer(&self) -> bool {
        let game = &self.session.game;
        game.world.hears_input(&game.vm, Object::NONE) && !game.has_quit()
    }

    /// Waits out a fade or a short cutscene.
    fn await_controls(&mut self) -> Outcome {
        for _ in 0..self.session.game.vm.ticks(PATIENCE) {
            let (vm, world) = (&self.session.game.vm, &self.session.game.world);
            if self.can_steer() {
                return Ok(());
            } else if world.menu(vm).is_some() || world.line(vm).is_some_and(|line| !line.turns_by_itself()) {
                let advice = "add a `Read` or `Choose` step".into();
                return Err(failure("the player cannot walk while dialogue or a menu waits", [advice]));
            }
            self.run(1)?;
        }
        Err(failure(format!("the player has not had the controls for {PATIENCE} s"), []))
    }

    fn walk(&mut self, goal: Goal, name: &str) -> Outcome<End> {
        let end = self.follow(goal, name);
        self.steer(Vec2::default()).and(end)
    }

    fn follow(&mut self, goal: Goal, name: &str) -> Outcome<End> {
        let vm = &self.session.game.vm;
        let (player, level) = (vm.player(), vm.level());
        let [most, longest_stand, rethink] = [LONGEST_WALK, LONGEST_STAND, RETHINK].map(|seconds| vm.ticks(seconds));
        let walker = vm.prefab_of(player).and_then(|prefab| vm.schema().prefabs[prefab].document.walker);
        let walker = walker.ok_or_else(|| failure("there is no player with a `walker`", []))?;
        goal.check(&self.session.game, name)?;
        let too_far = || format!("it is out of reach from everywhere: the walker's `reach` is {}", walker.reach);
        let notes =
            [goal.describe(&self.session.game)].into_iter().chain(matches!(goal, Goal::Facing(_)).then(too_far));
        let no_way = || failure(format!("there is no way to `{name}`"), notes);
        let mut route = Route::new(&self.session.game, goal).ok_or_else(no_way)?;
        let mut stride = walker.speed / f64::from(vm.schema().project.tick_rate());
        // Where and when it last got anywhere. Shuffling against an obstacle does not count.
        let mut progress = (self.session.game.world.position(player), 0);
        let (mut has_moved, mut lingered) = (false, 0);
        for tick in 1..=most {
            let game = &self.session.game;
            let feet = game.world.position(player);
            if (feet - progress.0).length() > 3.0 * stride {
                progress = (feet, tick);
            }
            let stood = tick - progress.1;
            if tick % rethink == 0 && (stood > rethink || goal.place(game) != route.place) {
                route = Route::new(game, goal).unwrap_or(route);
            }
            let way = match (route.way(feet, stride, walker, !has_moved && tick > 1), goal) {
                (_, Goal::Facing(object)) if game.world.faced(&game.vm, player) == Some(object) => {
                    return Ok(End::Arrived);
                }
                (Some(way), _) => way,
                (None, Goal::Facing(_)) if lingered > longest_stand => return Err(unfaced(game, name)),
                (None, Goal::Facing(object)) => {
                    lingered += 1;
                    mainly(middle(game, object) - middle(game, player))
                }
                (None, _) if (goal.place(game) - route.place).length() > stride => Vec2::default(),
                (None, _) => return Ok(End::Arrived),
            };
            if stood > longest_stand + lingered {
                return Err(failure(format!("the player is stuck on the way to `{name}`"), [goal.describe(game)]));
            }
            // On the grid, an action that is still held as one step ends would begin the next.
            self.steer(if walker.grid && has_moved { Vec2::default() } else { way })?;
            self.run(1)?;
            let game = &self.session.game;
            // What the player has reached may well have been picked up.
            let is_gone = matches!(goal, Goal::Beside(object) if !game.vm.is_present(object));
            if !self.can_steer() || game.vm.level() != level || is_gone {
                return Ok(End::Interrupted);
            }
            goal.check(game, name)?;
            let moved = (game.world.position(player) - feet).length();
            has_moved = moved > 0.0;
            // A graph can change its speed. A wall can only slow it for a moment.
            stride = if walker.grid { 0.01 } else { moved.max(stride * 0.99) };
        }
        Err(failure(
            format!("the player has not reached `{name}` in {LONGEST_WALK} s"),
            [goal.describe(&self.session.game)],
        ))
    }

    fn steer(&mut self, way: Vec2) -> Outcome {
        WAYS.into_iter().try_for_each(|(action, x, y)| self.hold(action, way.x * x + way.y * y > 0.0))
    }
}

impl Goal {
    fn place(self, game: &Game) -> Vec2 {
        match self {
            Self::Point(point) => point,
            Self::Beside(object) | Self::Facing(object) => game.world.position(object),
        }
    }

    fn describe(self, game: &Game) -> String {
        let Vec2 { x, y } = self.place(game);
        format!("it is at ({x:.1}, {y:.1})")
    }

    fn check(self, game: &Game, name: &str) -> Outcome {
        let (vm, Vec2 { x, y }) = (&game.vm, self.place(game));
        let problem = match self {
            Self::Point(_) if x.is_finite() && y.is_finite() => return Ok(()),
            Self::Point(_) => format!("is ({x}, {y})"),
            Self::Beside(object) | Self::Facing(object) => match vm.level_of(object) {
                _ if !vm.exists(object) => "is gone, or in a level that has not been visited".into(),
                _ if !vm.is_present(object) => "is not present".into(),
                Some(level) if Some(level) != vm.level() => format!("is in `{}`", vm.schema().levels.name(level)),
                _ => return Ok(()),
            },
        };
        Err(failure(format!("the player cannot walk to `{name}`, which {problem}"), []))
    }
}

struct Route {
    /// Where its goal was when it was found.
    place: Vec2,
    /// The corner that was passed last, and those to come.
    from: Vec2,
    corners: VecDeque<Vec2>,
}

impl Route {
    fn new(game: &Game, goal: Goal) -> Option<Self> {
        let (vm, world, player, place) = (&game.vm, &game.world, game.vm.player(), goal.place(game));
        let corners = match goal {
            Goal::Point(point) => world.route(vm, player, point),
            Goal::Beside(object) => {
                world.route_to_object(vm, player, object).or_else(|| world.route(vm, player, place))
            }
            Goal::Facing(object) => world.route_to_interact(vm, player, object),
        };
        Some(Self { place, from: world.position(player), corners: corners?.into() })
    }

    /// The way to go, by the signs of its axes, unless the end is reached. `stride` is the pixels of one tick.
    fn way(&mut self, feet: Vec2, stride: f64, walker: Walker, is_blocked: bool) -> Option<Vec2> {
        let beyond = |offset: Vec2, near: f64| {
            let axis = |pixels: f64| if pixels.abs() > near { pixels } else { 0.0 };
            Vec2::new(axis(offset.x), axis(offset.y))
        };
        // Any nearer, and one more step would only overshoot.
        let near = stride * 0.51;
        while let Some(corner) = self.corners.pop_front_if(|corner| beyond(*corner - feet, near) == Vec2::default()) {
            self.from = corner;
        }
        let corner = *self.corners.front()?;
        let left = beyond(corner - feet, near);
        Some(if is_blocked && !walker.grid {
            // It has caught on an edge, by less than a step.
            beyond(corner - feet, 1e-6)
        } else if walker.four_way || walker.grid {
            // Routes for these go across first.
            if left.x == 0.0 { left } else { Vec2::new(left.x, 0.0) }
        } else {
            // Eight ways keep to a line of any slope by aiming at a point of it a little ahead.
            let line = corner - self.from;
            let short = ((corner - feet).length() - 3.0 * stride).max(0.0);
            let aim = corner - line * (short / line.length().max(stride)) - feet;
            beyond(aim, near.max(0.4 * aim.x.abs().max(aim.y.abs())))
        })
    }
}

fn mainly(offset: Vec2) -> Vec2 {
    if offset.x.abs() > offset.y.abs() { Vec2::new(offset.x, 0.0) } else { Vec2::new(0.0, offset.y) }
}

fn middle(game: &Game, object: Object) -> Vec2 {
    let collider = game.world.body(object).and_then(|body| body.collider());
    collider.map_or_else(|| game.world.position(object), centre)
}

fn unfaced(game: &Game, name: &str) -> Box<crate::Failure> {
    let cause = match game.world.faced(&game.vm, game.vm.player()) {
        Some(other) => format!("`{}` is in the way", game.vm.name(other)),
        None => "it has no `trigger.interact` node, or is out of reach".into(),
    };
    failure(format!("the player has come up to `{name}`, and cannot interact with it"), [cause])
}
