//! The terms of T/CPHA 19-2023, the standard for dispatching a container terminal's computing tasks.

use serde::{Deserialize, Serialize};

use super::Span;

/// An enum whose values each have an English name, and others that are read as well.
macro_rules! terms {
    ($(#[$doc:meta])* $kind:ident { $($value:ident: $name:literal $(| $other:literal)*,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $kind { $(#[serde(rename = $name)] $value,)* }

        impl $kind {
            pub const ALL: &[$kind] = &[$($kind::$value,)*];
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(text: &str) -> Option<$kind> {
                $(if [$name $(, $other)*].iter().any(|name| is_spelling(text, name)) { return Some($kind::$value); })*
                None
            }
        }
    };
}

/// Letter case, spaces and hyphens do not matter.
fn is_spelling(text: &str, name: &str) -> bool {
    let letters = |byte: u8| (!matches!(byte, b' ' | b'-' | b'_')).then(|| byte.to_ascii_lowercase());
    text.bytes().filter_map(letters).eq(name.bytes().filter_map(letters))
}

terms! {
    Class {
        Control: "control" | "设备控制类" | "设备控制",
        Decision: "decision" | "实时决策类" | "实时决策",
        Planning: "planning" | "作业计划类" | "作业计划",
        Other: "other" | "其他类" | "其他" | "其它类",
    }
}

terms! {
    /// How far a task came.
    DispatchStatus {
        Received: "received" | "接收成功",
        AssignFailed: "assign-failed" | "分配失败",
        Assigned: "assigned" | "分配成功",
        Running: "running" | "任务执行中" | "执行中",
        Failed: "failed" | "执行失败",
        Complete: "complete" | "completed" | "执行完成",
    }
}

terms! {
    ServerType {
        HighConcurrency: "high-concurrency" | "高并发型" | "高并发",
        ComputeIntensive: "compute-intensive" | "计算密集型" | "计算密集",
        Other: "other" | "其他" | "其他型",
    }
}

terms! {
    ServerState {
        Enabled: "enabled" | "启用",
        Disabled: "disabled" | "禁用" | "停用",
        Maintenance: "maintenance" | "维护",
        Deregistered: "deregistered" | "注销",
    }
}

impl Class {
    /// A response that takes just so long passes.
    pub fn response_limit(self) -> Span {
        Span([100, 200, 500, 1_000][self as usize] * 1_000_000)
    }

    pub fn preferred_server(self) -> Option<ServerType> {
        match self {
            Class::Control | Class::Decision => Some(ServerType::HighConcurrency),
            Class::Planning => Some(ServerType::ComputeIntensive),
            Class::Other => None,
        }
    }

    /// That of its least urgent content.
    pub fn lowest_priority(self) -> u8 {
        [1, 2, 3, 5][self as usize]
    }
}

impl DispatchStatus {
    pub fn was_assigned(self) -> bool {
        self >= DispatchStatus::Assigned
    }
}

/// A kind of work that the standard names.
#[derive(Clone, Copy)]
pub struct Content {
    pub name: &'static str,
    chinese: &'static str,
    pub class: Class,
    /// 1 is the highest.
    pub priority: u8,
}

impl Content {
    const fn new(name: &'static str, chinese: &'static str, class: Class, priority: u8) -> Content {
        Content { name, chinese, class, priority }
    }

    pub const ALL: [Content; 18] = [
        Content::new("quay crane control", "岸桥控制", Class::Control, 1),
        Content::new("yard crane control", "场桥控制", Class::Control, 1),
        Content::new("transport control", "水平运输设备控制", Class::Control, 1),
        Content::new("handling instruction", "装卸指令决策", Class::Decision, 1),
        Content::new("slot selection", "选位决策", Class::Decision, 1),
        Content::new("quay crane scheduling", "岸桥调度", Class::Decision, 2),
        Content::new("yard crane scheduling", "场桥调度", Class::Decision, 2),
        Content::new("transport scheduling", "水平运输设备调度", Class::Decision, 2),
        Content::new("route planning", "水平运输路径规划", Class::Decision, 2),
        Content::new("recognition", "信息识别", Class::Decision, 2),
        Content::new("vessel plan", "船舶计划", Class::Planning, 3),
        Content::new("berth plan", "泊位计划", Class::Planning, 3),
        Content::new("stowage plan", "配载计划", Class::Planning, 3),
        Content::new("yard plan", "堆场计划", Class::Planning, 3),
        Content::new("crane work plan", "岸桥作业路计划", Class::Planning, 3),
        Content::new("data query", "数据查询", Class::Other, 4),
        Content::new("data sharing", "数据共享", Class::Other, 4),
        Content::new("statistics", "数据统计", Class::Other, 5),
    ];

    pub fn named(text: &str) -> Option<Content> {
        Content::ALL.into_iter().find(|content| is_spelling(text, content.name) || text == content.chinese)
    }

    /// The standard's English name for it, or else the text itself.
    pub fn usual_name(text: &str) -> &str {
        Content::named(text).map_or(text, |content| content.name)
    }
}
