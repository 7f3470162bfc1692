//! The columns of a terminal's tables.

use crate::read::grid::header::Header;

macro_rules! fields {
    ($($field:ident => $keys:expr,)+) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Field {
            $($field,)+
        }

        impl Field {
            /// They are in the order of the declaration, so that a field can be used as an index.
            pub const ALL: [Field; [$(Field::$field),+].len()] = [$(Field::$field),+];

            /// The keys of its column, in English and as the standard has it. The first is its usual name.
            pub fn keys(self) -> &'static [&'static str] {
                match self {
                    $(Field::$field => &$keys,)+
                }
            }
        }
    };
}

fields! {
    Id => ["id", "计算任务编号", "taskid"],
    Class => ["class", "计算任务分类"],
    Content => ["content", "计算任务内容"],
    Priority => ["priority", "优先程度"],
    Module => ["module", "所属模块"],
    Source => ["source", "产生方ip地址"],
    Server => ["server", "服务器ip地址", "address"],
    Received => ["received", "接收时间"],
    Assigned => ["assigned", "分配时间"],
    Responded => ["responded", "响应时间"],
    Ended => ["ended", "结束时间"],
    Status => ["status", "状态"],
    Bytes => ["bytes", "数据字节数"],
    Reassignments => ["reassignments"],
    Type => ["type", "服务器类型"],
    Cores => ["cores", "cpu核数"],
    Contents => ["contents"],
    Time => ["time", "时间"],
    State => ["state", "status", "状态"],
    Cpu => ["cpu", "cpu负载"],
    Gpu => ["gpu", "gpu负载"],
    Memory => ["memory", "内存使用率"],
    Network => ["network", "网络流量"],
    CpuThreshold => ["cputhreshold"],
    GpuThreshold => ["gputhreshold"],
    MemoryThreshold => ["memorythreshold"],
    NetworkThreshold => ["networkthreshold"],
}

impl Field {
    pub fn is_in(self, header: &Header) -> bool {
        header.has_any(self.keys())
    }
}

pub fn knows_column(key: &str) -> bool {
    Field::ALL.iter().any(|field| field.keys().contains(&key))
}
