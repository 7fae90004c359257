//! Graph files, as programs and people write them.

use backtrail_problems::graph::Graph;
use backtrail_problems::graph::read::{Format, Options};
use backtrail_problems::table;

/// The edges in order of their names, as `a-b`, `a>b` or `a-b=2`, then the vertices that have none.
fn describe(graph: &Graph) -> String {
    let mut items = Vec::new();
    for (from, to) in graph.edges().chain(graph.loops().map(|it| (it, it))) {
        let (a, b) = (graph.name(from), graph.name(to));
        let ends = match graph.is_directed() {
            true => format!("{a}>{b}"),
            false => format!("{}-{}", a.min(b), a.max(b)),
        };
        let weight = graph.weight(from, to).filter(|_| graph.is_weighted());
        items.push(ends + &weight.map_or(String::new(), |it| format!("={it}")));
    }
    items.sort();
    let is_lone = |&it: &u32| {
        graph.neighbours(it).len() + graph.predecessors(it).len() == 0
            && graph.weight(it, it).is_none()
    };
    items.extend((0..graph.len() as u32).filter(is_lone).map(|it| graph.name(it).to_owned()));
    items.join(" ")
}

/// The graph and its warnings, or the error.
fn read(text: &str, options: &Options) -> String {
    let placed = |note: &table::Note| format!("{}: {note}", note.line().unwrap_or(0));
    match Graph::read(text, "graph.txt", options) {
        Ok((graph, notes)) => {
            notes.iter().fold(describe(&graph), |all, it| all + " ! " + &placed(it))
        }
        Err(error) => format!("error {}", placed(&error)),
    }
}

/// Each text, as it is and as Windows saves it, gives the result. `…` stands for any text.
fn check(cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for &(text, expected) in cases {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let found = read(&text, &Options::default());
            let is_right = match expected.split_once('…') {
                Some((start, part)) => found.starts_with(start) && found.contains(part),
                None => found == expected,
            };
            if !is_right {
                faults.push(format!("{text:?} gave {found}"));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const LISTS: &[(&str, &str)] = &[
    ("a b\nb c\nd\n", "a-b b-c d"),
    ("a b\nc d\n", "a-b c-d"),
    ("u v\nx y\n", "u-v x-y"),
    ("A,B\nC,D\nD,E\n", "A-B C-D D-E"),
    ("0 1\n", "0-1"),
    ("```\n0 1\n```\n", "0-1"),
    ("7 07\n+7 7\n7 7000000\n", "+7-7 07-7 7-7000000"),
    ("source target\nx a,b\ny a,b\n", "a,b-x a,b-y"),
    ("0,0 0,1\n0,0 1,0\n", "0,0-0,1 0,0-1,0"),
    ("Lee,A Roe,B 2\nRoe,B Poe 3\n", "Lee,A-Roe,B=2 Poe-Roe,B=3"),
    ("Rome,New York,3\nOslo,New York,4\n", "New York-Oslo=4 New York-Rome=3"),
    ("Lee Ann,Bob\nBob,Ann Lee\n", "Ann Lee-Bob Bob-Lee Ann"),
    ("(0, 0),(0, 1),{}\n", "(0, 0)-(0, 1)"),
    ("n1 n2\nn3 n4\n", "n1-n2 n3-n4"),
    ("TP53 MDM2\nKRAS BRAF\n", "BRAF-KRAS MDM2-TP53"),
    ("a\tb\t1\nb\tc\t2\nc\tNew York\t3\n", "New York-c=3 a-b=1 b-c=2"),
    ("a -> b\nb <-> c\n", "a>b b>c c>b"),
    ("a => b 2\n", "a>b=2"),
    ("a: b, c\nb: c\nd\n", "a-b a-c b-c d"),
    ("id,from_stop,to_stop\n7,a,b\n9,b,c\n", "a-b b-c"),
    ("id,node1,node2\n7,1,2\n9,2,3\n", "1-2 2-3"),
    ("0,a,b\n", "a-b"),
    (r#""a ""b"" c" "d \"e\"""#, r#"a "b" c-d "e""#),
    ("a,b,weight\na,c,2\n", "a-c=2"),
    ("0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2\n", "0-1 0-2 0-3 1-2 1-3 2-3"),
    ("0 1\n1 0\n1 1\n", "0-1 1-1"),
    ("# it's \"odd\n\n 1 \t 2 # one\n2 3\n", "1-2 2-3"),
    ("0\t1\n1 2\n", "0-1 1-2"),
    ("New York\tRome\nRome\tSan José\n", "New York-Rome Rome-San José"),
    (
        "\"New York\" Rome 2\nRome 'Le Mans' 3\nRome O'Hare 1\n",
        "Le Mans-Rome=3 New York-Rome=2 O'Hare-Rome=1",
    ),
    ("From;To;Weight\n\"a;1\";b;1,5\n;;\nb;c;2\n", "a;1-b=1.5 b-c=2"),
    ("a b 1,5\nb c 2,5\n", "a-b=1.5 b-c=2.5"),
    ("\"a\", \"b\"\n\"b\", \"c\"\n", "a-b b-c"),
    (",source,target,weight\n0,5,6,2\n1,6,7,3\n", "5-6=2 6-7=3"),
    (",0,1\n0,5,6\n1,6,7\n2,7,8\n", "5-6 6-7 7-8"),
    ("0,1\na,b\nb,c\n", "a-b b-c"),
    ("0,a,b\n1,b,c\n", "a-b b-c"),
    ("\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "a-b b-c"),
    ("weight,target,source\n2,b,a\n", "a-b=2"),
    ("source,target\n1,2.0\n2,3.0\n4,\n", "1-2 2-3 4"),
    ("source,target\n", " ! 0: the graph has no vertices"),
    ("source,target\na,b\nsource,target\nb,c\n", "a-b b-c"),
    ("u v\n1 2\n2 3\n", "1-2 2-3"),
    ("city1,city2,cost\na,b,2\n", "a-b=2"),
    ("source a\na target\n", "a-source a-target"),
    ("s 1\n1 2\n2 t\n", "1-2 1-s 2-t"),
    ("| from | to |\n|---|---|\n| a | b |\n", "a-b"),
    ("a -> b\nb -> c\n", "a>b b>c"),
    (
        "Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,2\nb,c,Undirected,1,x,1\n",
        "a>b=2 b>c=1 c>b=1",
    ),
    (
        "a b {'k': {'weight': 9}, 'x': 'a, b', 'weight': 3}\nb c {'weight': np.float64(1.5)}\n",
        "a-b=3 b-c=1.5",
    ),
    ("a,b,{'c': 1, 'weight': 3}\n", "a-b=3"),
    ("(0, 0) (0, 1) {}\n", "(0, 0)-(0, 1)"),
    ("0 1 4\n0 2 1\n1 2 2\n2 3 1\n", "0-1=4 0-2=1 1-2=2 2-3=1"),
    ("1 2 10\n2 3 20\n3 1 15\n", "1-2=10 1-3=15 2-3=20"),
    ("0 1 0.5\n1 2 2\n", "0-1=0.5 1-2=2"),
    ("# Directed graph: x\n# Nodes: 3 Edges: 2\n7\t9\n9\t30\n", "7>9 9>30"),
    ("4 2\n1 2 5\n2 3 6\n", "1-2=5 2-3=6 4"),
    ("3 4\n0 1\n1 2\n2 0\n0 0\n", "0-0 0-1 0-2 1-2"),
    ("3 2\na b\nb c\n", "a-b b-c"),
    ("%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "1-2 3"),
    ("a b c\nb c\nc\nd\n", "a-b a-c b-c d"),
    ("0 1 2 3\n1 2\n2\n3\n", "0-1 0-2 0-3 1-2"),
    ("#x.py\n# GMT Mon\n# \n0 1 2\n1 2\n2\n", "0-1 0-2 1-2"),
    ("a: b, c\nb: c\nd:\n", "a-b a-c b-c d"),
    ("0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n", "0-1 1-2 3"),
    (",a,b,c\na,0,2,0\nb,0,0,3\nc,0,0,0\n", "a>b=2 b>c=3"),
    (",0,1,2\n0,0.0,1.0,0.0\n1,1.0,0.0,1.0\n2,0.0,1.0,0.0\n", "0-1 1-2"),
];

const FORMATS: &[(&str, &str)] = &[
    ("c x\np edge 4 2\ne 1 2\ne 2 3\n", "1-2 2-3 4"),
    ("p edge 2 1\ne 1 2\ne 2 1\n", "1-2"),
    ("p sp 2 1\na 2 1 7\n", "2>1=7"),
    ("TYPE : HCP\nDIMENSION: 3\nEDGE_DATA_SECTION\n 1 2\n-1\nEOF\n", "1-2 3"),
    (
        "TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n-1\n",
        "1-2 1-3",
    ),
    // These three are the examples in nauty's description of its formats.
    ("DQc\n", "0-2 0-4 1-3 3-4"),
    (">>sparse6<<:Fa@x^\n", "0-1 0-2 1-2 5-6 3 4"),
    ("&DI?AO?\n", "0>2 0>4 3>1 3>4"),
    (
        r#"<graphml><key id="d" for="edge" attr.name="weight"><default>2</default></key>
        <graph edgedefault="directed"><node id="z"/><edge source="a&amp;" target="b"/>
        <edge source="b" target="c" directed="false"><data key="d">3</data></edge></graph></graphml>"#,
        "a&>b=2 b>c=3 c>b=3 z",
    ),
    (
        r#"{"directed": true, "nodes": [{"id": 5}], "edges": [{"source": 0, "target": [1, 2], "weight": 2}]}"#,
        "0>(1, 2)=2 5",
    ),
    (r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]}"#, "a-b"),
    (r#"[{"source": "a", "target": "b"}]"#, "a-b"),
    (
        "// x\nstrict Graph G { rankdir=LR; node [shape=box] a:n -- {b é} -- \"c\\\"\" + \"d\"; z [label=<<b>z</b>>] }",
        "a-b a-é b-c\"d c\"d-é z",
    ),
    (
        "digraph { edge [weight=2] { edge [weight=3] a->b } b->c; c->a [weight=\"-.5\"] }",
        "a>b=3 b>c=2 c>a=-0.5",
    ),
    ("graph {\n  graph [\n    name=x\n  ];\n  a -- b\n}", "a-b"),
    ("[[0, 1], [1, [2, 3]]]", "(2, 3)-1 0-1"),
    (r#"{"edges": [["a", "b", {"weight": 2}], ["b", "c", 3]]}"#, "a-b=2 b-c=3"),
    ("graph { subgraph s {a} subgraph s {b} -- 1--2 }", "1-2 1-a 1-b"),
    ("/* Created by igraph 1.0.0 */\ngraph { 0 [name=a]; 1 [name=b]; 1 -- 0 }", "a-b"),
];

#[test]
fn everyday_lists_need_no_flag() {
    check(LISTS);
}

#[test]
fn each_format_is_told_from_its_text() {
    check(FORMATS);
}

#[test]
fn two_readings_get_the_flag_that_settles_them() {
    let format = |format| Options { format: Some(format), ..Options::default() };
    let table = |heading, labels| Options {
        table: table::Options { heading, labels },
        ..Options::default()
    };
    let (square, index) = ("0 1 1\n1 0 1\n1 1 0\n", "0,5,6\n1,5,70\n");
    for (text, flag, options, expected) in [
        ("1 2 3\n2 3 4\n", "--input-format edges", format(Format::Edges), "1-2=3 2-3=4"),
        ("1 2 3\n2 3\n", "--input-format adjacency", format(Format::Adjacency), "1-2 1-3 2-3"),
        (square, "--input-format matrix", format(Format::Matrix), "0-1 0-2 1-2"),
        (index, "--labels", table(None, Some(true)), "5-6 5-70"),
        (index, "--no-labels", table(None, Some(false)), "0-5=6 1-5=70"),
        ("Person,Friend\nAnn,Bob\n", "--heading", table(Some(true), None), "Ann-Bob"),
        ("left right\nAnn Bob\n", "--no-heading", table(Some(false), None), "Ann-Bob left-right"),
        ("lender debtor\nann bob\n", "--heading", table(Some(true), None), "ann-bob"),
        ("Left,Right\nAnn,Bob\n", "--heading", table(Some(true), None), "Ann-Bob"),
        ("u v\na b\n", "--heading", table(Some(true), None), "a-b"),
        ("4 2\n1 2\n2 3\n", "--heading", table(Some(true), None), "1-2 2-3 4"),
        ("4 2\n1 2\n2 3\n", "--no-heading", table(Some(false), None), "1-2 2-3 2-4"),
        ("a\nb\n", "--input-format edges", format(Format::Edges), "a b"),
    ] {
        let refusal = read(text, &Options::default());
        assert!(refusal.starts_with("error") && refusal.contains(flag), "{text:?} gave {refusal}");
        assert_eq!(read(text, &options), expected);
    }
}

#[test]
fn options_override_directions_and_choose_weights() {
    let directed = |it| Options { is_directed: Some(it), ..Options::default() };
    assert_eq!(read("digraph { b -> a }", &directed(false)), "a-b");
    assert_eq!(read("p edge 2 1\ne 2 1", &directed(true)), "2>1");
    assert_eq!(read("A_", &directed(true)), "0>1 1>0");
    let km = Options { weight: Some("km".into()), ..Options::default() };
    assert_eq!(read("from,to,weight,km\na,b,1,2", &km), "a-b=2");
    assert_eq!(read("a b {'km': 4}", &km), "a-b=4");
    assert_eq!(read("a b", &km), "error 0: no edge has a weight called \"km\"");
}

#[test]
fn what_is_left_out_or_assumed_gets_a_warning() {
    check(&[
        ("a b 1\nb a 2\n", "a-b=2 ! …has the weights 1 and 2"),
        ("#tag,Ann\nAnn,Bob\nBob,Cy\n", "Ann-Bob Bob-Cy ! 1: …comment"),
        ("a b 1\nb c\n", "a-b=1 b-c=1 ! …no weight"),
        ("Our friends,\n\nsource,target\na,b\n", "a-b ! 1: …title"),
        ("The roads of Kent\n1 2\n2 3\n3 4\n", "1-2 2-3 3-4 ! 1: …title"),
        ("from,to,year\na,b,1999\n", "a-b=1999 ! 1: …\"year\""),
        ("from,to,x,y\na,b,1,2\n", "a-b ! 1: …--weight"),
    ]);
}

#[test]
fn faults_are_refused_with_their_line() {
    check(&[
        ("a b 1\nb c nan\n", "error 2: …finite"),
        ("a,b,one\nb,c,2\n", "error 1: …finite"),
        (",b\nb,c\n", "error 1: …lacks"),
        ("New York Rome\nNew York Oslo\nNew York Bern\n", "error 1: …quotes"),
        ("a b {'weight': inf}\n", "error 1: …finite"),
        ("a,b,\"1,250\"\n", "error 1: …thousands"),
        ("a,b\n\nb,\"c\nc,d\n", "error 3: …quote"),
        ("Rome -> Oslo\nNew York -> Rome\n", "error 2: …quotes"),
        ("Rome -> New York\n", "error 1: …quotes"),
        ("a -> b, c\nb -> c\n", "error 1: …one edge a row"),
        ("a - b: 3\nb - c: 4\n", "error 1: …one edge a row"),
        ("a,likes,b\nb,likes,c\na,likes,c\n", "error 1: …third column"),
        ("id,caller,callee\n7,a,b\n9,b,c\n", "error 2: …third column"),
        ("from,to\n,b\n", "error 2: …lacks"),
        ("#a,b\nb,#c\n", "error 1: …comment"),
        ("Rome Oslo\nRome New York\n", "error 2: …quotes"),
        ("New York Rome {}\n", "error 1: …3 cells"),
        ("# Nodes: 3 Edges: 3\n0 1\n1 2\n", "error 1: …cut short"),
        ("5 9\n1 2\n2 5\n", "error 1: …cut short"),
        ("p edge 3 3\ne 1 2\n", "error 1: …cut short"),
        ("p edge 3 1\ne 0 2\n", "error 2: …from 1 to 3"),
        ("p edge 4000000000 0\n", "error 1: …the most"),
        (">>sparse6<<:~~~~~~~~\n", "error 1: …the most"),
        (">>graph6<<DQ\n", "error 1: …2 characters"),
        ("DQc\nDQc\n", "error 2: …second graph"),
        ("TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n", "error …cut short"),
        ("<graphml><graph>\n<node id='a'/>", "error 2: …cut short"),
        ("{\"edges\": [\n{\"source\": 1}]}", "error 2: …target"),
        ("graph {\na -> b }", "error 2: …--"),
        ("graph { a -- b", "error 1: …cut short"),
        (&format!("graph {}", "{".repeat(100_000)), "error 1: …nested"),
        ("graph [\n node [\n", "error …GML"),
    ]);
}

#[test]
fn lgl_is_not_taken_for_an_edge_list() {
    let error = Graph::read("# 0\n1 4\n2 5\n", "a.lgl", &Options::default()).unwrap_err();
    assert!(error.to_string().contains("LGL files are not read"));
}

#[test]
fn an_unknown_vertex_gets_the_nearest_name() {
    let (graph, _) = Graph::read("Medici José", "", &Options::default()).unwrap();
    assert_eq!(graph.vertex("Jose\u{301}"), Ok(1));
    assert!(graph.vertex("medicci").unwrap_err().to_string().ends_with("\"Medici\""));
}

#[test]
fn damaged_files_never_panic() {
    let texts: Vec<Vec<char>> =
        LISTS.iter().chain(FORMATS).map(|it| it.0.chars().collect()).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut read_count = 0;
    for _ in 0..12_000 {
        let mut text = texts[rng.usize(..texts.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let donor = &texts[rng.usize(..texts.len())];
            let (at, from) = (rng.usize(..=text.len()), rng.usize(..donor.len()));
            let end = text.len().min(at + rng.usize(..4) * rng.usize(..4));
            text.splice(at..end, donor[from..].iter().copied().take(rng.usize(..4)));
        }
        let mut flag = || (rng.u8(..4) == 0).then(|| rng.bool());
        let (is_directed, table) = (flag(), table::Options { heading: flag(), labels: flag() });
        let format = Format::ALL.get(rng.usize(..30)).copied();
        let options = Options { format, is_directed, table, weight: None };
        let text: String = text.into_iter().collect();
        let result = std::panic::catch_unwind(|| read(&text, &options));
        read_count +=
            usize::from(!result.unwrap_or_else(|_| panic!("{text:?}")).starts_with("error"));
    }
    assert!(read_count > 2_000, "most of the damage should reach past the first checks");
}
