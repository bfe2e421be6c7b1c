//! Uses in `project.ron`, prefabs, levels and tables.

use std::mem;

use super::{Walker, expression::Scope, nodes::is_same};
use crate::{
    Name, Place, Type,
    check::{fit_imported, meant, variant_meant},
    document::{Document, Imported, Input, Placement, Project, Sorted},
    model::{GraphId, LevelId, PlacementId},
    refactor::{Hit, symbol::Owner},
    signature::Domain,
    text::{Sheet, read_value},
};

impl Walker<'_> {
    pub(super) fn project(&mut self) {
        let (written, schema) = (&self.sources.documents.project, self.schema);
        let (mut project, file) = (written.clone(), Place::file(Project::SUFFIX));
        self.files(&Domain::Level, &mut project.start, &file.at("start"));
        self.files(&Domain::Prefab, &mut project.player, &file.at("player"));
        self.files(&Domain::Graph, &mut project.graphs, &file.at("graphs"));
        self.keys(Owner::Action, &mut project.actions, &file.at("actions"));
        self.keys(Owner::Item, &mut project.items, &file.at("items"));
        self.variables(Owner::Global, &mut project.globals, &file.at("globals"));
        self.variables(Owner::Constant, &mut project.constants, &file.at("constants"));
        self.entries(&mut project.enums, &file.at("enums"), |walker, name, variants, place| {
            let Some(of) = schema.enums.exact(name) else { return };
            walker.mark(Owner::Enum, name, 0);
            for (index, variant) in variants.iter_mut().enumerate() {
                walker.word(Owner::Variant(of), variant, &place.at(index));
            }
        });
        self.entries(&mut project.structs, &file.at("structs"), |walker, name, fields, place| {
            let Some(of) = schema.structs.exact(name) else { return };
            walker.mark(Owner::Struct, name, 0);
            walker.fields(Owner::Field(of), fields, place);
        });
        self.entries(&mut project.events, &file.at("events"), |walker, name, params, place| {
            let Some(event) = schema.input(None, name) else { return };
            walker.mark(Owner::Port(event), name, 0);
            walker.fields(Owner::PortParameter(event), params, place);
        });
        self.entries(&mut project.tables, &file.at("tables"), |walker, name, table, place| {
            walker.mark(Owner::Table, name, 0);
            walker.word(Owner::Struct, &mut table.row, &place.at("row"));
        });
        self.entries(&mut project.stats, &file.at("stats"), |walker, name, stat, place| {
            walker.mark(Owner::Stat, name, 0);
            stat.cap.iter_mut().for_each(|cap| walker.word(Owner::Stat, cap, &place.at("cap")));
        });
        self.found.revision.project = Some(project).filter(|project| !is_same(project, written));
    }

    pub(super) fn prefabs(&mut self) {
        for (path, written) in &self.sources.documents.prefabs {
            let (mut prefab, file) = (written.clone(), Place::file(path.clone()));
            self.keys(Owner::Stat, &mut prefab.stats, &file.at("stats"));
            self.keys(Owner::Item, &mut prefab.items, &file.at("items"));
            for (index, behaviour) in prefab.behaviours.iter_mut().enumerate() {
                let graphs = Vec::from_iter(self.schema.graphs.find(&behaviour.graph));
                self.files(&Domain::Graph, [&mut behaviour.graph], &file.at("behaviours").at(index));
                self.overrides(&graphs, &mut behaviour.with, false, &file.at("behaviours").at(index).at("with"));
            }
            self.found.revision.prefabs.extend((!is_same(&prefab, written)).then(|| (path.clone(), prefab)));
        }
    }

    pub(super) fn levels(&mut self) {
        for (index, (path, written)) in self.sources.documents.levels.iter().enumerate() {
            let (mut level, file) = (written.clone(), Place::file(path.clone()));
            let owner = Owner::Placement(LevelId::new(index));
            self.files(&Domain::Graph, &mut level.graph, &file.at("graph"));
            for (key, name) in [("entry", &mut level.entry), ("camera", &mut level.camera)] {
                name.iter_mut().for_each(|name| self.word(owner, name, &file.at(key)));
            }
            self.entries(&mut level.objects, &file.at("objects"), |walker, id, placement, place| {
                walker.mark(owner, id, 0);
                walker.placement(placement, false, place);
            });
            for (map, object) in written.placed().filter_map(|placed| placed.source) {
                self.imported(owner, map, object);
            }
            self.found.revision.levels.extend((!is_same(&level, written)).then(|| (path.clone(), level)));
        }
    }

    pub(super) fn tables(&mut self) {
        let documents = self.sources.documents;
        for table in documents.project.tables.values() {
            let path = documents.file_named(&table.file).unwrap_or(&table.file);
            let file = Place::file(path.clone());
            if let Some(written) = documents.tables.get(path) {
                let mut rows = written.clone();
                rows.rows.iter_mut().for_each(|(key, row)| self.structure(row, &table.row, &file.at("rows").at(key)));
                self.found.revision.tables.extend((!is_same(&rows, written)).then(|| (path.clone(), rows)));
            } else if let Some((text, of)) = documents.csv.get(path).zip(self.schema.structs.exact(&table.row)) {
                self.csv(text, of, &file);
            }
        }
    }

    /// The graphs of a prefab.
    pub(super) fn behaviours(&self, prefab: &str) -> Vec<GraphId> {
        self.schema.prefabs.get(prefab).into_iter().flat_map(|it| &it.behaviours).map(|it| it.graph).collect()
    }

    pub(super) fn graphs_of(&self, placement: PlacementId) -> Vec<GraphId> {
        self.schema.placements[placement].behaviours.iter().map(|behaviour| behaviour.graph).collect()
    }

    fn placement(&mut self, placement: &mut Placement, is_tiled: bool, place: &Place) {
        if let Some(present) = &mut placement.present {
            self.source(present, Scope::default(), false, &place.at("present"));
        }
        let graphs = placement.prefab.as_ref().map(|prefab| self.behaviours(prefab)).unwrap_or_default();
        self.files(&Domain::Prefab, &mut placement.prefab, &place.at("prefab"));
        self.overrides(&graphs, &mut placement.with, is_tiled, &place.at("with"));
    }

    /// Values for exposed variables, as `variable` or `graph.variable`.
    fn overrides(&mut self, graphs: &[GraphId], with: &mut Sorted<Name, Input>, is_tiled: bool, section: &Place) {
        let schema = self.schema;
        self.entries(with, section, |walker, key, value, place| {
            let own = |graph: &GraphId| schema.variable(Some(*graph), key).filter(|(of, _)| of == graph);
            let mut set: Vec<_> = graphs.iter().filter_map(own).collect();
            if set.len() > 1 {
                set.retain(|(graph, index)| schema.graphs[*graph].variables[*index].exposed);
            }
            for &(graph, index) in &set {
                let name = schema.graphs[graph].variables.name(index);
                walker.mark_path(Owner::Variable(graph), key, 0);
                if set.len() > 1 && walker.is_target(Owner::Variable(graph), name) {
                    walker.spans.obstacle =
                        Some("this sets a variable of several graphs; write `graph.variable` for each");
                }
            }
            let Some(&(graph, index)) = set.first() else { return };
            let variables = &schema.graphs[graph].variables;
            if is_tiled {
                *value = fit_imported(schema, value, variables[index].ty());
            }
            walker.given(Owner::Variable(graph), variables.name(index), value, place);
        });
    }

    fn imported(&mut self, owner: Owner, map: &Name, object: &Imported) {
        let place = Place::in_file(map.clone(), object.position);
        let name = if object.name.is_empty() { String::new() } else { format!(" (`{}`)", object.name) };
        let describe = |hit: &Hit| match &hit.place.keys[..] {
            [_, property] | [property] => format!("object {}{name}, property `{property}`", object.id),
            _ => format!("object {}{name}", object.id),
        };
        self.foreign(&place, describe, |walker| {
            walker.word(owner, &mut object.name.clone(), &place);
            walker.placement(&mut object.placement.clone(), true, &place);
        });
    }

    fn csv(&mut self, text: &str, of: usize, file: &Place) {
        let (fields, mut columns) = (&self.schema.structs[of].fields, None);
        for record in Sheet::read(text).rows() {
            let (place, is_header) = (record.place(file), columns.is_none());
            let field = |name: &str| fields.get_index(meant(name, fields.keys())?);
            let columns: &Vec<_> = columns.get_or_insert_with(|| record.trimmed().map(field).collect());
            self.foreign(
                &place,
                |hit| hit.text.clone(),
                |walker| {
                    for (cell, (name, ty)) in
                        record.trimmed().zip(columns).filter_map(|(cell, it)| Some((cell, (*it)?)))
                    {
                        let input = match ty {
                            _ if is_header => None,
                            Type::Text => Some(Input::Text(cell.into())),
                            Type::Enum(of) => Some(Input::Name(variant_meant(walker.schema, of, cell))),
                            Type::Object => Some(Input::Ref(cell.into())),
                            _ => read_value("", cell).ok(),
                        };
                        match input {
                            Some(mut input) => walker.given(Owner::Field(of), name, &mut input, &place),
                            None if is_header => walker.word(Owner::Field(of), &mut name.clone(), &place),
                            None => {}
                        }
                    }
                },
            );
        }
    }

    /// Has `read` walk a copy of something that another program writes, and keeps its uses apart.
    fn foreign(&mut self, place: &Place, describe: impl Fn(&Hit) -> String, read: impl FnOnce(&mut Self)) {
        let own = mem::take(&mut self.found);
        read(self);
        let found = mem::replace(&mut self.found, own);
        let described = |hit: &Hit| Hit { place: place.clone(), text: describe(hit) };
        self.found.foreign.extend(found.hits.iter().map(described));
        self.found.doubts.extend(found.doubts.iter().map(described));
    }
}
