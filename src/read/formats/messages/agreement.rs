//! Holds the quick path against `serde_json`, for tests and fuzzing.

use super::fields::{Fields, with_fields_of};
use super::quick::{LANES, Template};

/// Panics if the quick path reads one of these otherwise than `serde_json` does, and says how many it accepted.
pub fn quick_path_agrees<'a>(records: impl Iterator<Item = &'a [u8]>) -> usize {
    let mut template = Template::default();
    let mut accepted = 0;
    for record in records {
        // The quick path gives up near the end of its input, where it cannot load a whole vector.
        let padded = [record, &[b' '; LANES]].concat();
        let mut quick = Fields::default();
        let Some(length) = template.scan(&padded, &mut quick) else { continue };
        let record = String::from_utf8_lossy(&padded[..length]);
        let value = serde_json::from_str(&record).unwrap_or_else(|error| panic!("{error} in {record}"));
        with_fields_of(&value, |slow| assert_eq!(texts(&quick), texts(slow), "{record}"));
        accepted += 1;
    }
    accepted
}

fn texts(fields: &Fields) -> Vec<String> {
    let Fields { kind, time, command, task, cycle, host, port, job, args } = fields;
    let all = [kind, time, command, task, cycle, host, port, job].into_iter().chain(args);
    all.map(|text| String::from_utf8_lossy(text).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const DATA: [&str; 8] = [
        r#""args":["step","48"]"#,
        r#""command":"meter""#,
        r#""ecf_date":"20210101""#,
        r#""ecf_host":"höst""#,
        r#""ecf_name":"/a/b""#,
        r#""ecf_port":31071"#,
        r#""ecf_rid":"279""#,
        r#""envs":null"#,
    ];

    /// A message or a hit, with its members in any order and any spacing.
    fn random_record(random: &mut Rng) -> String {
        let comma = random.choice([",", ", ", " ,\n  "]).unwrap();
        let mut data = DATA;
        random.shuffle(&mut data);
        let data = format!(r#""data":{{{}}}"#, data.join(comma));
        let mut members =
            [r#""app":"client""#, r#""type":"ecflow-client""#, r#""time": "2021-01-01T04:51:15.8Z""#, &data];
        random.shuffle(&mut members);
        let message = format!("{{{}}}", members.join(comma));
        if random.bool() { message } else { format!(r#"{{"_id":"x","_score":1.0,"_source":{message},"sort":[17]}}"#) }
    }

    /// The record with one character added, replaced or removed.
    fn damaged(record: &str, random: &mut Rng) -> String {
        let mut text = Vec::from_iter(record.chars());
        let at = random.usize(..text.len());
        let character = random.choice(Vec::from_iter("\"\\{}[]:, \n\t0.e-né".chars())).unwrap();
        match random.u8(..3) {
            0 => text.insert(at, character),
            1 => text[at] = character,
            _ => drop(text.remove(at)),
        }
        String::from_iter(text)
    }

    #[test]
    fn whatever_the_quick_path_accepts_serde_json_reads_alike() {
        let mut random = Rng::with_seed(1);
        let mut damaged_accepted = 0;
        for _ in 0..6_000 {
            let clean = random_record(&mut random);
            // The first teaches the template that the damaged ones are then held against.
            let mut records = vec![clean.clone()];
            records.extend((0..4).map(|_| damaged(&clean, &mut random)));
            let accepted = quick_path_agrees(records.iter().map(String::as_bytes));
            assert!(accepted >= 1, "{clean}");
            damaged_accepted += accepted - 1;
        }
        assert!(damaged_accepted > 5_000, "it accepted only {damaged_accepted}");
    }
}
