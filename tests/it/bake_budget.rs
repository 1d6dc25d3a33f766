//! A bake is refused for memory before its work, and with a budget that works.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use hoptable::{Baker, Costs, ErrorKind, Map, Piece};

/// The budgets that a refusal names after the one that was given, in MiB.
fn refusal(baker: &Baker<'_>, mib: u64) -> Vec<u64> {
    let (dir, has_begun) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let baker = baker.clone().memory_limit(mib << 20);
    let note = |_| has_begun.store(true, Relaxed);
    let error = baker.write_with_progress(dir.path().join("map.hop"), note).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("can be searched"), "{error}");
    assert!(!has_begun.into_inner(), "refused late: {error}");
    error.to_string().split(' ').filter_map(|word| word.parse().ok()).skip(1).collect()
}

/// Nearly open on the left, and in many small parts on the right.
fn uneven_map() -> Map {
    let mut rng = Rng::with_seed(18);
    let mut row = |_| -> String {
        (0..150).map(|col| if rng.u32(0..300) < col { '#' } else { '.' }).chain(['\n']).collect()
    };
    (0..100).map(&mut row).collect::<String>().parse().unwrap()
}

#[test]
fn every_budget_that_a_refusal_names_works() {
    let (map, octile) = (uneven_map(), Costs::new().diagonal_sqrt2());
    for (name, costs) in [("wazir", None), ("horse", None), ("king", Some(&octile))] {
        let piece: Piece = name.parse().unwrap();
        let plain = Baker::new(&piece, &map);
        let baker = costs.map_or(plain.clone(), |costs| plain.costs(costs));
        let [at_worst, to_measure] = refusal(&baker, 0)[..] else { panic!("{name}: not two") };
        let [works] = refusal(&baker.clone().threads(1), to_measure)[..] else { panic!("{name}") };
        assert!(works <= at_worst, "{name}: {works} and {at_worst}");
        assert_eq!(refusal(&baker.clone().threads(8), works - 1), [works], "{name}");

        let bake = |mib: u64| baker.clone().threads(8).memory_limit(mib << 20).bake().unwrap();
        let file = bake(works);
        assert!(2 * file.len() as u64 <= works << 20, "{name}: {} bytes", file.len());
        assert!(file == bake(at_worst), "{name}");
    }
}

#[test]
fn a_dense_table_names_its_budget_too() {
    let (piece, map): (Piece, Map) =
        ("rook".parse().unwrap(), format!("{}\n", ".".repeat(30)).repeat(30).parse().unwrap());
    let baker = Baker::new(&piece, &map);
    let [works] = refusal(&baker, 1)[..] else { panic!("not one budget") };
    assert_eq!(refusal(&baker, works - 1), [works]);
    baker.memory_limit(works << 20).bake().unwrap();
}
