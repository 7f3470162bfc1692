//! What people call the standard's terms. Files and output have their keys instead.

use crate::analysis::audit::{Level, ListedTask, ServerCondition};
use crate::model::standard::{Class, Content, ServerType};
use crate::words::{Language, text};

pub fn class(class: Class) -> &'static str {
    match class {
        Class::Control => text!(dispatch_class_control),
        Class::Decision => text!(dispatch_class_decision),
        Class::Planning => text!(dispatch_class_planning),
        Class::Other => text!(dispatch_class_other),
    }
}

/// A task's content, or its class if it has none.
pub fn content(task: &ListedTask) -> &str {
    match Content::named(&task.content) {
        Some(content) if Language::current() == Language::Chinese => content.chinese,
        _ if task.content.is_empty() => class(task.class),
        _ => &task.content,
    }
}

pub fn server_type(server_type: ServerType) -> &'static str {
    match server_type {
        ServerType::HighConcurrency => text!(dispatch_type_high_concurrency),
        ServerType::ComputeIntensive => text!(dispatch_type_compute_intensive),
        ServerType::Other => text!(dispatch_type_other),
    }
}

/// "high-concurrency servers"
pub fn servers_of_type(kind: Option<ServerType>) -> String {
    match kind {
        Some(kind) => text!(dispatch_servers_of_type, server_type = server_type(kind)),
        None => text!(dispatch_servers_of_unknown_type).to_owned(),
    }
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Notice => text!(dispatch_level_notice),
        Level::Warning => text!(dispatch_level_warning),
        Level::Alarm => text!(dispatch_level_alarm),
    }
}

pub fn condition(condition: ServerCondition) -> &'static str {
    match condition {
        ServerCondition::Enabled => text!(dispatch_state_enabled),
        ServerCondition::Maintenance => text!(dispatch_state_maintenance),
        ServerCondition::Warning => level(Level::Warning),
        ServerCondition::Alarm => level(Level::Alarm),
        ServerCondition::Disabled => text!(dispatch_state_disabled),
    }
}
