use super::fields::{self, Field};
use super::sheet;
use super::source::{Node, Tree};

fn lists(text: &str) -> Vec<String> {
    let tree = Tree::of(text);
    let lists = tree.root().outermost(Node::is_list);
    lists.map(|list| list.text().into()).collect()
}

#[test]
fn a_list_is_found_after_anything_that_only_looks_unclosed() {
    for before in [
        "const a = /[/*]/;",
        "text.split(/['\"`(]/).map(x => /\\/*/.test(x));",
        "const half = n / 2; /* [1, 2] */ // [3, 4]",
        "fn f<'a>(x: &'a str) {}",
        "print(n // 2)  # it's [1, 2]",
        "<p>Don't</p>",
        "note = '''\n[1, 2]'''",
    ] {
        let text = format!("{before}\ngrid = [[0, 1], [1, 1]]\n");
        assert_eq!(lists(&text), ["[[0, 1], [1, 1]]"], "{before}");
    }
}

#[test]
fn a_field_has_its_data_in_any_language() {
    for (text, data) in [
        ("{\"a\":\n 2}", Some("2")),
        ("const a: Map<number, Row[]> = [[1]];", Some("[[1]]")),
        (
            "class B:\n    a = np.array([[1]], dtype=int)",
            Some("[[1]]"),
        ),
        ("def level():\n    a: int = 2", Some("2")),
        ("int a[1][1] = {{1}};", Some("{{1}}")),
        ("int[][] a = new int[][] {{1}};", Some("{{1}}")),
        ("let a = vec![vec![1]];", Some("[vec![1]]")),
        ("val a = listOf(listOf(1))", Some("(listOf(1))")),
        ("['a' => [[1]]]", Some("[[1]]")),
        ("a = ['AB', 'AB'].map(split)", Some("['AB', 'AB']")),
        ("{ a: 2 as const, b: 3 }", Some("2")),
        ("{ a: 1 + 1 }", None),
        ("{ a: 2 * (3) }", None),
        ("{ a: grids[0] }", None),
        ("{ a: make(5, 5) }", None),
        ("interface L { a: number[][]; }", None),
    ] {
        let tree = Tree::of(text);
        let objects = fields::objects(tree.root());
        let mut all = objects.iter().flat_map(|object| &object.fields);
        let Field { value, .. } = all.find(|field| field.name == "a").expect(text);
        assert_eq!(value.map(Node::text), data, "{text}");
    }
}

#[test]
fn a_cell_keeps_its_spaces_dividers_and_doubled_quotes() {
    let rows = sheet::commas(r#"light blue;"a, ""b""", 'c' ,"#, false, |_| true);
    assert_eq!(rows[0].cells, ["light blue", r#"a, ""b"""#, "c", ""]);
    assert!(sheet::commas("a,\"b", false, |_| true).is_empty());
}
