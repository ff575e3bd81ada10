//! Framework calls whose results are the same on every device, or the same in their upper bits or their sign.
//!
//! DexGuard hides the numbers that its decoders take in such calls: `(ViewConfiguration.getTapTimeout() >> 16) + 5`.

use dalvik_dex::DexFile;
use dalvik_dex::model::MethodRef;
use dalvik_jit::ir::{self, Constant, Facts, Graph, Op, Range, Value};

use super::program::Literal;

#[derive(Clone, Copy)]
enum Bounds {
    Within(i64, i64),
    /// A float that is above 0, and below 1.
    Fraction,
    /// If every argument is zero or the empty string.
    Exactly(Constant),
}

/// How the name of a class goes on after `android/`, and the names of some of its static methods.
#[rustfmt::skip]
const TABLE: &[(&str, &[&str], Bounds)] = {
    use {Bounds::*, Constant::*};
    const CONFIGURATION: &str = "view/ViewConfiguration;";
    &[
        (CONFIGURATION, &[
            "getDoubleTapTimeout", "getEdgeSlop", "getFadingEdgeLength", "getJumpTapTimeout", "getKeyRepeatDelay",
            "getKeyRepeatTimeout", "getLongPressTimeout", "getMaximumFlingVelocity", "getMinimumFlingVelocity",
            "getPressedStateDuration", "getScrollBarFadeDuration", "getScrollDefaultDelay", "getTapTimeout",
        ], Within(0, 0xffff)),
        (CONFIGURATION, &["getScrollBarSize", "getTouchSlop", "getWindowTouchSlop"], Within(0, 0xff)),
        (CONFIGURATION, &["getMaximumDrawingCacheSize"], Within(0, 0xff_ffff)),
        (CONFIGURATION, &["getGlobalActionKeyTimeout", "getZoomControlsTimeout"], Within(1, i64::MAX)),
        (CONFIGURATION, &["getScrollFriction"], Fraction),
        ("os/SystemClock;", &["elapsedRealtime", "elapsedRealtimeNanos", "uptimeMillis"], Within(1, i64::MAX)),
        ("os/SystemClock;", &["currentThreadTimeMillis"], Within(0, i64::MAX)),
        ("os/Process;", &["getElapsedCpuTime"], Within(1, i64::MAX)),
        ("os/Process;", &["myPid", "myTid"], Within(1, 0x3f_ffff)),
        ("os/Process;", &["getThreadPriority"], Within(-20, 19)),
        ("os/Process;", &["getGidForName"], Exactly(Int(-1))),
        ("view/KeyEvent;", &["getMaxKeyCode"], Within(0, 0xffff)),
        ("view/KeyEvent;", &["getModifierMetaStateMask"], Exactly(Int(0x770ff))),
        ("view/KeyEvent;", &["getDeadChar", "keyCodeFromString", "normalizeMetaState"], Exactly(Int(0))),
        ("view/MotionEvent;", &["axisFromString"], Exactly(Int(-1))),
        ("view/Gravity;", &["getAbsoluteGravity"], Exactly(Int(0))),
        ("view/View;", &["combineMeasuredStates", "getDefaultSize", "resolveSize", "resolveSizeAndState"], Exactly(Int(0))),
        ("view/View$MeasureSpec;", &["getMode", "getSize", "makeMeasureSpec"], Exactly(Int(0))),
        ("widget/ExpandableListView;", &["getPackedPositionGroup", "getPackedPositionType"], Exactly(Int(0))),
        ("widget/ExpandableListView;", &["getPackedPositionChild"], Exactly(Int(-1))),
        ("widget/ExpandableListView;", &["getPackedPositionForGroup"], Exactly(Long(0))),
        ("widget/ExpandableListView;", &["getPackedPositionForChild"], Exactly(Long(i64::MIN))),
        ("graphics/ImageFormat;", &["getBitsPerPixel"], Exactly(Int(-1))),
        ("graphics/drawable/Drawable;", &["resolveOpacity"], Exactly(Int(0))),
        ("media/AudioTrack;", &["getMinVolume"], Exactly(Float(0))),
        ("media/AudioTrack;", &["getMaxVolume"], Exactly(Float(1f32.to_bits()))),
        ("telephony/cdma/CdmaCellLocation;", &["convertQuartSecToDecDegrees"], Exactly(Double(0))),
    ]
};

fn find(class: &[u8], name: &[u8]) -> Option<Bounds> {
    let class = class.strip_prefix(b"Landroid/")?;
    let mut rows = TABLE.iter().filter(|row| row.0.as_bytes() == class);
    rows.find(|row| row.1.iter().any(|it| it.as_bytes() == name)).map(|row| row.2)
}

/// Such a call changes nothing, and never throws.
pub fn covers(method: &MethodRef) -> bool {
    find(&method.class, &method.name).is_some()
}

/// Tells a graph what is known of its calls, and returns whether there was anything.
pub fn apply(dex: &DexFile, graph: &mut Graph) -> bool {
    let bounds = |call| {
        let Op::Call(callee) = graph.op(call) else { return None };
        let id = dex.method_id(callee.method.0).ok()?;
        Some((call, find(dex.type_descriptor(id.class).ok()?, dex.string(id.name).ok()?)?))
    };
    let calls: Vec<_> = graph.all_instructions().into_iter().filter_map(bounds).collect();
    for &(call, bounds) in &calls {
        let ty = graph.ty(call);
        match bounds {
            Bounds::Within(min, max) if ty.is_integer() => {
                graph.narrow_facts(call, Facts::within(Range { min, max }));
            }
            Bounds::Exactly(result)
                if result.ty() == ty && graph.inputs(call).iter().all(|&it| is_empty(dex, graph, it)) =>
            {
                let result = graph.constant(result);
                graph.replace_uses(call, result);
            }
            Bounds::Fraction if ty == ir::Type::Float => {
                let is_sign = |user| {
                    let is_test = matches!(graph.op(user), Op::ThreeWay { .. } | Op::Branch(_));
                    is_test && graph.inputs(user).iter().any(|&it| is_empty(dex, graph, it))
                };
                let signs: Vec<_> = graph.users(call).filter(|&user| is_sign(user)).collect();
                let half = graph.constant(Constant::float(0.5));
                graph.replace_uses_where(call, half, |user| signs.contains(&user));
            }
            _ => {}
        }
    }
    !calls.is_empty()
}

fn is_empty(dex: &DexFile, graph: &Graph, value: Value) -> bool {
    match graph.as_constant(value) {
        Some(Constant::Object(id)) => {
            matches!(Literal::of(id), Literal::String(index) if dex.string(index).is_ok_and(<[u8]>::is_empty))
        }
        number => number.and_then(Constant::bits) == Some(0),
    }
}
