//! The manual's examples pass their tests, its pictures are of those examples, and its links lead somewhere.

use super::*;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What the tutorial ends with: its files over the template that it begins from.
fn tutorial() -> Folder {
    let (folder, files) = (Folder::door(), Files::Folder(repository().join("examples/tutorial")));
    for file in files.list().unwrap() {
        wirework_game::write_atomically(&folder.path(&file), &files.read(&file).unwrap()).unwrap();
    }
    folder
}

#[test]
fn the_tutorial_and_the_recipes_are_clean_and_pass() {
    for project in [tutorial().0.path(), &repository().join("examples/recipes")] {
        for command in ["fmt --check", "check --deny-warnings", "test"] {
            Ran::of(&mut binary(project, command)).says(0, &[]);
        }
    }
}

/// `docs/pictures/sources.txt` has a line for each: its name, its graph's file, and perhaps a page.
#[test]
fn each_picture_of_a_graph_is_up_to_date() {
    let (pictures, tutorial) = (repository().join("docs/pictures"), tutorial());
    let sources = fs::read_to_string(pictures.join("sources.txt")).unwrap();
    let mut unlisted = Files::Folder(pictures.clone()).list().unwrap();
    for line in sources.lines() {
        let [name, file, page @ ..] = &Vec::from_iter(line.split_whitespace())[..] else { panic!("{line}") };
        let graph = file.strip_prefix("examples/tutorial/").map_or(repository().join(file), |own| tutorial.path(own));
        let page = page.iter().flat_map(|page| ["--page", page]);
        Ran::of(binary(tutorial.0.path(), "render -o .drawn.svg").arg(graph).args(page)).says(0, &[]);
        let drawn = fs::read(tutorial.path(".drawn.svg")).unwrap();
        if std::env::var_os("WIREWORK_BLESS").is_some() {
            fs::write(pictures.join(name), &drawn).unwrap();
        }
        assert!(fs::read(pictures.join(name)).unwrap() == drawn, "{name} is stale; WIREWORK_BLESS=1 draws it again");
        unlisted.retain(|other| other != *name);
    }
    assert!(!unlisted.iter().any(|name| name.ends_with(".svg")), "{unlisted:?}");
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let pages = Files::Folder(repository().join("docs")).list().unwrap();
    let pages = pages.iter().filter(|page| page.ends_with(".md")).map(|page| format!("docs/{page}"));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let mut broken = Vec::new();
    for page in pages.chain(["README.md", "ARCHITECTURE.md"].map(String::from)) {
        let text = fs::read_to_string(repository().join(&page)).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path =
                repository().join(if file.is_empty() { page.clone() } else { Files::beside(&page, file).to_string() });
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !path.exists() || !heading.is_empty() && !fs::read_to_string(path).is_ok_and(has_heading) {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
