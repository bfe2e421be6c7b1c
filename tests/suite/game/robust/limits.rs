//! Limits at their boundaries, and inputs far past them. The text, map and VM modules test their own as well.

use std::io::Write;

use base64::Engine;
use wirework_graph::{Code, Documents, check, document::Node};

use super::*;
use crate::support::{LIBRARY, Project as Graphs, main_graph};

fn limits_passed(documents: &Documents) -> usize {
    let diagnostics = check(documents, LIBRARY.catalog()).diagnostics;
    let errors: Vec<_> = diagnostics.iter().filter(|found| found.is_error()).collect();
    assert!(errors.iter().all(|error| error.code == Code::Limit), "{:?}", errors[0]);
    errors.len()
}

#[track_caller]
fn is_exactly(limit: usize, project: impl Fn(usize) -> Graphs) {
    assert_eq!([limit, limit + 1].map(|size| limits_passed(&project(size).0).min(1)), [0, 1]);
}

#[test]
fn placed_graphs_nest_a_thousand_deep_and_never_in_themselves() {
    let nested = |depth: usize| {
        let place =
            |project: Graphs, at| project.graph(&format!("g{at}"), "", &format!("in graph.place graph=g{}", at + 1));
        (0..depth).fold(Graphs::default(), place).graph(&format!("g{depth}"), "", "")
    };
    is_exactly(1000, nested);
    let ring = nested(2).graph("g2", "", "in graph.place graph=g0");
    assert!(
        check(&ring.0, LIBRARY.catalog()).diagnostics.iter().any(|found| found.message.ends_with("contain itself"))
    );
}

#[test]
fn fields_and_pins_are_250_at_most() {
    let fields = |count| Vec::from_iter((0..count).map(|at| format!("\"f{at}\": Int"))).join(", ");
    is_exactly(250, |count| Graphs::default().settings(&format!(r#"structs: {{"Wide": {{{}}}}}"#, fields(count))));
    is_exactly(250, |count| {
        let pins = String::from_iter((0..count).map(|at| format!(" +p{at}=1")));
        main_graph("", &format!("sum var.formula value=`p0`{pins}"))
    });
}

#[test]
#[ignore = "slow"]
fn a_graph_has_half_a_million_nodes_at_most() {
    is_exactly(500_000, |count| {
        let (mut project, node) = (main_graph("", ""), Node { is: "flow.sequence".into(), ..Node::default() });
        let graph = project.0.graphs.get_mut("main.graph.ron").unwrap();
        (0..count).for_each(|at| _ = graph.nodes.insert(format!("n{at}").into(), node.clone()));
        project
    });
}

#[test]
fn a_text_and_a_list_can_be_as_long_as_the_limit_and_no_longer() {
    for (length, said) in [(6, "0 6; 0 6"), (7, "0 fault list; 0 fault text")] {
        let nodes = format!(
            r#"a event.start > list
               list debug.log text="{{filled({length}, 0).length}}"
               b event.start > text
               text debug.log text="{{(word + '{}').length}}""#,
            "x".repeat(length - 3)
        );
        main_graph(r#"variables: {"word": (type: Text, value: Text("abc"))}"#, &nodes)
            .settings("limits: (value_size: 6)")
            .says(said);
    }
}

/// A map of one layer, whose cells are this many zero bytes.
fn map(width: usize, height: usize, bytes: usize) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; bytes]).unwrap();
    let cells = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    let size = format!(r#"width="{width}" height="{height}""#);
    format!(
        r#"<map version="1.8" orientation="orthogonal" {size} tilewidth="1" tileheight="1">
           <layer id="1" name="a" {size}><data encoding="base64" compression="zlib">{cells}</data></layer></map>"#
    )
}

#[test]
fn a_maps_side_and_its_unpacked_cells_are_exact() {
    let folder = Folder::empty();
    let loads = |width, bytes| {
        folder.write("a.tmx", map(width, 1, bytes));
        wirework_game::load_map(&folder.source().files, "a.tmx").is_ok()
    };
    assert_eq!([loads(8192, 4 * 8192), loads(8193, 4 * 8193)], [true, false]);
    assert_eq!([loads(4, 16), loads(4, 17), loads(4, 20)], [true, false, false]);
}

/// Far past each limit, with the kernel allowing a gigabyte of data and a minute of work.
#[cfg(target_os = "linux")]
mod capped {
    use super::*;

    #[track_caller]
    fn is_refused(folder: &Folder, arguments: &str, cause: &str) {
        folder.in_shell("ulimit -d 1000000; ulimit -t 60", arguments).failed_with(&[cause]);
    }

    #[test]
    fn files_that_are_huge_deep_or_packed_tight() {
        let folder = Folder::empty();
        fs::File::create(folder.path("huge.graph.ron")).unwrap().set_len(1 << 36).unwrap();
        is_refused(&folder, "check huge.graph.ron", "MiB");
        folder.write("deep.graph.ron", format!("Graph(format: 1, nodes: {}", "[".repeat(1_000_000)));
        is_refused(&folder, "run deep.graph.ron", "nested more than 64 deep");
        folder.write("packed.tmx", map(4, 4, 20 << 20));
        is_refused(&folder, "render packed.tmx -o out.png", "packed.tmx:2");
        folder.write("wide.tmx", map(8192, 8192, 4));
        is_refused(&folder, "render wide.tmx -o out.png", "wide.tmx:2");

        // An image of one pixel, whose header says that it has a billion.
        let door = Folder::door();
        let mut png = wirework_game::encode_png(&wirework_render::Image::new((1, 1))).unwrap();
        png[16..24].copy_from_slice([32_000_u32.to_be_bytes(); 2].as_flattened());
        let mut crc = flate2::Crc::new();
        crc.update(&png[12..29]);
        png[29..33].copy_from_slice(&crc.sum().to_be_bytes());
        door.write("art/hero.png", png);
        is_refused(&door, "run", "error[limit]");
    }

    #[test]
    fn graphs_that_double_or_nest_without_end() {
        let nested = format!("start event.start > say\n say debug.log text=\"{{{}1}}\"", "(".repeat(1_000_000));
        is_refused(&Folder::with_graph("", "", &nested), "run", "nests");
        let folder = Folder::with_graph("", "", "a graph.place graph=g0");
        for at in 0..=60 {
            let nodes = if at < 60 {
                format!("a graph.place graph=g{0}\n b graph.place graph=g{0}", at + 1)
            } else {
                String::new()
            };
            folder.write(&format!("g{at}.graph.ron"), wirework_graph::text::write(&crate::sketch::graph("", &nodes)));
        }
        is_refused(&folder, "run", "more than 1000 graphs are placed");
    }

    #[test]
    fn values_that_double_or_share_without_end() {
        let variables = r#"variables: {"text": (type: Text, value: Text("a")), "all": (type: List(List(Int)))}"#;
        let doubling = "start event.start > twice\n twice var.set name=text value=`text + text` > twice";
        is_refused(&Folder::with_graph("", variables, doubling), "run --ticks 0", "`value_size`");
        let sharing = "start event.start > fill\n fill var.set name=all value=`filled(1000000, filled(1000000, 0))`";
        is_refused(&Folder::with_graph("", variables, sharing), "run --ticks 0 --save all", "items in all");
        let printing = format!("{sharing} > say\n say debug.log text=\"{{all}}\"");
        is_refused(&Folder::with_graph("", variables, &printing), "run --ticks 0", "`value_size`");
    }

    #[test]
    fn ten_thousand_objects_that_each_loop_for_ever() {
        let spawning = "start event.start > each
                        each flow.for from=1 to=10000 body> make
                        make object.spawn prefab=spinner";
        for (backend, settings) in [("native", ""), ("vm", "limits: (steps: 50000)")] {
            let nodes = r#""tick": (is: "event.tick", then: {"out": ["loop"]}), "loop": (is: "flow.while", with: {"condition": Bool(true)})"#;
            let folder = Folder::with_graph(settings, "", spawning).prefab("spinner", "", nodes);
            is_refused(&folder, &format!("run --backend {backend}"), "so the game has stopped");
        }
    }
}
