//! Zones against chrono-tz, which has the same database and shares no code with them.

use chrono::{DateTime, TimeZone};
use fastrand::Rng;
use runlens::Zone;
use runlens::model::Time;

#[test]
fn every_zone_that_a_link_can_name_is_known() {
    for name in chrono_tz::TZ_VARIANTS.map(chrono_tz::Tz::name) {
        assert_eq!(name.to_lowercase().parse::<Zone>().map(|zone| zone.to_string()).as_deref(), Ok(name));
    }
}

#[test]
fn clocks_and_their_changes_agree() {
    let mut rng = Rng::with_seed(8);
    for name in ["Europe/Berlin", "Europe/Dublin", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"] {
        let zone: Zone = name.parse().unwrap();
        let reference: chrono_tz::Tz = name.parse().unwrap();
        let each_quarter_hour_of_2026 = (1_767_225_600..1_798_761_600).step_by(900);
        for second in each_quarter_hour_of_2026.chain((0..2_000).map(|_| rng.i64(86_400..4_000_000_000))) {
            let instant = DateTime::from_timestamp(second, 0).unwrap();
            let wall = instant.with_timezone(&reference).naive_local();
            assert_eq!(zone.wall(Time::from_datetime(&instant).unwrap()), wall, "{name}");
            let meant = reference.from_local_datetime(&wall);
            let expected = [meant.earliest(), meant.latest()].map(|time| Time::from_datetime(&time.unwrap()).unwrap());
            assert_eq!(zone.instants(wall), Some(expected), "{name} {wall}");
        }
    }
}
