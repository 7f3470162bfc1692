//! Random walks of the user's steps.

use super::*;

/// What a user would have noted down about one source.
#[derive(Clone, Default)]
struct Noted {
    text: String,
    order: Option<DateOrder>,
    zone: Option<Zone>,
    is_skipped: bool,
}

struct Walk {
    random: fastrand::Rng,
    list: List,
    notes: BTreeMap<String, Noted>,
    zone: Zone,
    rows_made: usize,
}

impl Walk {
    /// Each row has a task of its own, and a date that can be read in two ways.
    fn row(&mut self) -> String {
        self.rows_made += 1;
        format!("task{},0{}/0{}/2026 13:00,60\n", self.rows_made, self.random.u8(1..5), self.random.u8(5..10))
    }

    fn table(&mut self) -> String {
        format!("task,start,duration\n{}", self.row())
    }

    fn any_zone(&mut self) -> Zone {
        self.random.choice(["UTC", "Asia/Tokyo", "America/Lima"]).unwrap().parse().unwrap()
    }

    fn add_file(&mut self) {
        let name = self.random.choice(["a.csv", "b.csv", "c.csv"]).unwrap();
        let older = self.notes.get(name).cloned();
        let is_grown = older.as_ref().is_some_and(|older| older.order.is_none() || self.random.bool());
        let text = match &older {
            Some(older) if is_grown => older.text.clone() + &self.row(),
            _ => self.table(),
        };
        add(&mut self.list, name, Kind::File, &text);
        let rival = self.list.listed().into_iter().find(|source| matches!(source.state, State::Rival(_)));
        assert_eq!(rival.is_some(), older.is_some() && !is_grown);
        if let Some(rival) = rival {
            if self.random.bool() {
                step(&mut self.list, |list| list.remove(&rival.id));
                return;
            }
            step(&mut self.list, |list| list.settle_rivalry(rival.id.input, true));
        }
        let inherited = older.unwrap_or_default();
        self.notes.insert(name.to_owned(), Noted { text, is_skipped: false, ..inherited });
    }

    fn add_zip(&mut self) {
        if self.notes.keys().all(|name| !name.starts_with("z.zip")) {
            let texts = [self.table(), self.table()];
            add(&mut self.list, "z.zip", Kind::File, zip(&[("x", &texts[0]), ("y", &texts[1])]));
            for (name, text) in ["z.zip/x", "z.zip/y"].into_iter().zip(texts) {
                self.notes.insert(name.to_owned(), Noted { text, ..Noted::default() });
            }
        }
    }

    fn reload(&mut self) {
        let mut stored = List::from_json(&self.list.for_storage().to_json()).unwrap();
        for (input, before) in stored.inputs_mut().iter_mut().zip(self.list.inputs()) {
            input.origin = before.origin.clone();
            // Only the build that saved the readings can use them.
            if self.random.bool() {
                input.take_in(before.readings().cloned().collect());
            }
        }
        assert_eq!(step(&mut stored, |_| {}), None);
        self.list = stored;
    }

    fn change_source(&mut self, source: &Listed) {
        let order = self.random.choice([DateOrder::DayFirst, DateOrder::MonthFirst]);
        let zone = Some(self.any_zone()).filter(|_| self.random.bool());
        let Walk { list, notes, random, .. } = self;
        let noted = notes.get_mut(&source.name).unwrap();
        match random.u8(..7) {
            0..3 => {
                step(list, |list| list.correct(&source.id, &|settings| settings.date_order = order));
                *noted = Noted { order, is_skipped: false, ..noted.clone() };
            }
            3 => {
                step(list, |list| list.correct(&source.id, &|settings| settings.zone = zone));
                *noted = Noted { zone, is_skipped: false, ..noted.clone() };
            }
            4 => {
                noted.is_skipped = !noted.is_skipped;
                step(list, |list| list.set_skipped(&source.id, noted.is_skipped));
            }
            5 if matches!(source.state, State::Loaded(_)) => {
                let file = list.inputs().iter().find(|input| input.id() == source.id.input).unwrap().origin.clone();
                file.borrow_mut().push(b'\n');
                let failure = step(list, |list| list.correct(&source.id, &|settings| settings.zone = zone));
                assert!(failure.unwrap().refusal.cause.to_string().contains("Drop it again"));
                file.borrow_mut().pop();
            }
            _ => {
                step(list, |list| list.remove(&source.id));
                notes.remove(&source.name);
            }
        }
    }

    fn take_step(&mut self) {
        let source = self.random.choice(self.list.listed());
        match (self.random.u8(..12), source) {
            (0, _) => self.add_zip(),
            (1, _) => self.reload(),
            (2, _) => {
                let zone = self.any_zone();
                self.zone = zone;
                step(&mut self.list, |list| list.set_clock(Clock { zone, ..Clock::default() }));
            }
            (3..6, _) | (_, None) => self.add_file(),
            (_, Some(source)) => self.change_source(&source),
        }
    }

    /// Reads each noted file by itself, with no list.
    fn fresh_load(&self) -> Vec<String> {
        let read = |noted: &Noted| {
            let options = options(|options| {
                options.date_order = noted.order;
                options.source_zone = noted.zone.unwrap_or(self.zone);
            });
            runlens::read("fresh", noted.text.as_bytes(), &options).remove(0).ok()
        };
        starts_in(self.notes.values().filter(|noted| !noted.is_skipped).filter_map(read).collect())
    }
}

#[test]
fn after_any_steps_the_data_is_a_fresh_load_of_the_remaining_files_with_their_settings() {
    let mut steps_with_data = 0;
    for seed in 0..40 {
        let list = List::new(0, Clock::default());
        let random = fastrand::Rng::with_seed(seed);
        let mut walk = Walk { random, list, notes: BTreeMap::new(), zone: Zone::UTC, rows_made: 0 };
        for step in 0..20 {
            walk.take_step();
            let expected = walk.fresh_load();
            assert_eq!(starts(&walk.list), expected, "seed {seed}, step {step}");
            let mut names = Vec::from_iter(walk.list.listed().into_iter().map(|source| source.name));
            names.sort();
            assert_eq!(names, Vec::from_iter(walk.notes.keys().cloned()), "seed {seed}, step {step}");
            steps_with_data += usize::from(!expected.is_empty());
        }
    }
    assert!(steps_with_data > 200, "{steps_with_data}");
}
