//! A site, and the calls that lead to it where its arguments come from the parameters of a wrapper.

use dalvik_api::Value as Java;

use super::call_index::{Place, Route};
use super::evaluate::{Arrival, Cause, Held, Known, Walker};
use super::members::Members;
use super::own::OwnMethod;

/// One of those calls. The site is the first of a chain, and each further link calls the method of the one before.
pub struct Link<'a, 'd> {
    pub walker: Walker<'a, 'd>,
    pub place: Place<'d>,
    pub route: Route,
    /// The position among the callee's parameters, with the receiver, of each value that the walker gives.
    pub positions: Vec<usize>,
    /// If it may call another method than is wanted: that one. The receiver is then the first value.
    pub must_select: Option<OwnMethod<'d>>,
    /// Whether it has been seen to call another.
    pub goes_elsewhere: bool,
}

/// An arrival at each link.
pub type Way = Vec<Arrival>;

/// Every way in which values get to the first link from the last.
pub fn ways<'d>(members: &Members<'d>, chain: &mut [Link<'_, 'd>]) -> Known<Vec<Way>> {
    let Some((link, outer)) = chain.split_first_mut() else { return Ok(vec![Way::new()]) };
    let mut all = Vec::new();
    for way in ways(members, outer)? {
        let arrivals = link.walker.arrivals(&mut || given(outer, &way))?;
        let is_call = |arrival: &Arrival| match (link.must_select, arrival.held.first().and_then(Held::value))
        {
            (Some(wanted), Some(receiver)) => members.selects(receiver, wanted),
            _ => true,
        };
        link.goes_elsewhere |= !arrivals.iter().all(is_call);
        all.extend(arrivals.into_iter().filter(is_call).map(|arrival| [vec![arrival], way.clone()].concat()));
    }
    Ok(all)
}

/// The values at the first link on one way, with objects that nothing else has.
pub fn values(chain: &mut [Link<'_, '_>], way: &[Arrival]) -> Known<Vec<Held>> {
    let Some((link, outer)) = chain.split_first_mut() else { return Ok(Vec::new()) };
    link.walker.make(&way[0], &mut || given(outer, &way[1..]))
}

fn given(chain: &mut [Link<'_, '_>], way: &[Arrival]) -> Known<Vec<(usize, Held)>> {
    let values = values(chain, way)?;
    Ok(chain.first().into_iter().flat_map(|link| link.positions.iter().copied()).zip(values).collect())
}

/// What keeps a way from being a known call: the position of a value at the site, or else `None` for a receiver that
/// decides where a link goes.
pub fn obstacle<'w>(chain: &[Link<'_, '_>], way: &'w Way) -> Option<(Option<usize>, &'w Cause)> {
    let values =
        chain[0].positions.iter().zip(&way[0].held).filter_map(|(&at, it)| Some((Some(at), it.cause()?)));
    let receivers = chain.iter().zip(way).skip(1).filter(|(link, _)| link.must_select.is_some());
    Cause::worst(values.chain(receivers.filter_map(|(_, arrival)| Some((None, arrival.held[0].cause()?)))))
}

/// Whether most such calls have nothing to do with the method, and nothing says that this one has.
pub fn is_stray(chain: &[Link<'_, '_>], way: &Way) -> bool {
    let is_known = |arrival: &Arrival| matches!(arrival.held[0].value(), Some(Java::Object(_)));
    chain.iter().zip(way).any(|(link, arrival)| link.route == Route::Foreign && !is_known(arrival))
}
