//! The terms of T/CPHA 19-2023, the standard for dispatching a container terminal's computing tasks.

use serde::{Deserialize, Serialize};

use super::Span;

/// Declares an enum of terms. Each value lists its name, and then the other spellings that files may use for it.
macro_rules! terms {
    ($(#[$doc:meta])* $kind:ident { $($value:ident: $name:literal $(| $other:literal)*,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $kind { $(#[serde(rename = $name)] $value,)* }

        impl $kind {
            pub const ALL: &[$kind] = &[$($kind::$value,)*];
            pub const NAMES: &[&str] = &[$($name,)*];

            /// The term's key in files and in output. The catalogue has the word that people see.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The term that a file means by `text`, in English or in Chinese.
            pub fn named(text: &str) -> Option<$kind> {
                $(
                    if [$name $(, $other)*].iter().any(|name| is_spelling_of(text, name)) {
                        return Some($kind::$value);
                    }
                )*
                None
            }
        }
    };
}

/// Whether the two are the same but for letter case, spaces, hyphens and underscores.
fn is_spelling_of(text: &str, name: &str) -> bool {
    let letter = |byte: u8| (!matches!(byte, b' ' | b'-' | b'_')).then(|| byte.to_ascii_lowercase());
    text.bytes().filter_map(letter).eq(name.bytes().filter_map(letter))
}

terms! {
    /// A task's class sets its response limit and the type of server that it prefers.
    Class {
        Control: "control" | "设备控制类" | "设备控制",
        Decision: "decision" | "实时决策类" | "实时决策",
        Planning: "planning" | "作业计划类" | "作业计划",
        Other: "other" | "其他类" | "其他" | "其它类",
    }
}

terms! {
    /// How far a task got. The values are in the order in which a task can reach them.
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
    /// The kind of work that a server is built for.
    ServerType {
        HighConcurrency: "high-concurrency" | "高并发型" | "高并发",
        ComputeIntensive: "compute-intensive" | "计算密集型" | "计算密集",
        Other: "other" | "其他" | "其他型",
    }
}

terms! {
    /// What the dispatcher knows of a server. Only an enabled one is given tasks.
    ServerState {
        Enabled: "enabled" | "启用",
        Disabled: "disabled" | "禁用" | "停用",
        Maintenance: "maintenance" | "维护",
        Deregistered: "deregistered" | "注销",
    }
}

terms! {
    /// What is measured on a server. Network traffic is in Mbit/s, and the others are percentages.
    Gauge {
        Cpu: "cpu",
        Gpu: "gpu",
        Memory: "memory",
        Network: "network",
    }
}

impl Class {
    /// The longest time allowed from a task's assignment to its server's response. Exactly this long still passes.
    pub fn response_limit(self) -> Span {
        let millis = match self {
            Class::Control => 100,
            Class::Decision => 200,
            Class::Planning => 500,
            Class::Other => 1_000,
        };
        Span(millis * Span::MILLISECOND.0)
    }

    pub fn preferred_server(self) -> Option<ServerType> {
        match self {
            Class::Control | Class::Decision => Some(ServerType::HighConcurrency),
            Class::Planning => Some(ServerType::ComputeIntensive),
            Class::Other => None,
        }
    }

    /// The priority of the least urgent content in this class.
    pub fn lowest_priority(self) -> u8 {
        match self {
            Class::Control => 1,
            Class::Decision => 2,
            Class::Planning => 3,
            Class::Other => 5,
        }
    }
}

impl DispatchStatus {
    pub fn was_assigned(self) -> bool {
        self >= DispatchStatus::Assigned
    }
}

/// A kind of work that the standard names. It calls this a task's content.
#[derive(Clone, Copy)]
pub struct Content {
    pub name: &'static str,
    pub chinese: &'static str,
    pub class: Class,
    /// Priorities run from 1, the highest, to 5.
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
        Content::ALL.into_iter().find(|content| is_spelling_of(text, content.name) || text == content.chinese)
    }

    /// The English name of the content that `text` spells, or `text` itself if the standard does not name it.
    pub fn usual_name(text: &str) -> &str {
        Content::named(text).map_or(text, |content| content.name)
    }
}
