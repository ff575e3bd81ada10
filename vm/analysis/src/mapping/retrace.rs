//! Restores a stack trace. It works on what `printStackTrace` writes, which a program's exceptions can change.

use dalvik_api::Frame;

use super::{Mapping, Source, Stretch, descriptor_of};

/// A line such as `\tat loader/a.b.c(SourceFile:3)`.
struct PrintedFrame<'a> {
    /// All that comes before the class.
    lead: &'a str,
    class: &'a str,
    method: &'a str,
    place: &'a str,
    line: Option<u32>,
}

impl<'a> PrintedFrame<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let frame = text.trim_start_matches('\t').strip_prefix("at ").filter(|_| text.starts_with('\t'))?;
        let (name, place) = frame.strip_suffix(')')?.split_once('(')?;
        let unqualified = name.rsplit('/').next()?;
        let (class, method) = unqualified.rsplit_once('.')?;
        let lead = &text[..text.len() - frame.len() + name.len() - unqualified.len()];
        let line = place.rsplit_once(':').and_then(|(_, line)| line.parse().ok());
        Some(Self { lead, class, method, place, line })
    }

    fn is(&self, frame: &Frame) -> bool {
        (self.class, self.method, self.line) == (&frame.class_name, &frame.method_name, frame.line)
    }
}

/// What the lines so far mean for the next.
#[derive(Default)]
struct Above {
    /// The descriptor of the exception, if the next frame is the one that threw it.
    thrown: Option<String>,
    /// The line, if the last frame was an outline's.
    outline: Option<u32>,
}

impl Mapping {
    /// Gives a printed stack trace back its names, files, lines and inlined frames.
    ///
    /// `known` are frames that the trace may show. Their descriptors tell overloads apart where lines do not.
    pub fn retrace(&self, trace: &str, known: &[&Frame]) -> String {
        let (mut restored, mut above) = (String::new(), Above::default());
        for line in trace.lines() {
            match PrintedFrame::parse(line) {
                Some(frame) => {
                    let descriptor =
                        known.iter().find(|known| frame.is(known)).map(|known| &*known.descriptor);
                    let lines = self.restore_frame(&frame, descriptor, &mut above);
                    restored += &lines.unwrap_or_else(|| format!("{line}\n"));
                }
                None => restored += &self.restore_heading(line, &mut above),
            }
        }
        restored
    }

    /// A heading is `a.b: message`, perhaps after `Caused by: `.
    fn restore_heading(&self, line: &str, above: &mut Above) -> String {
        let bare = line.trim_start_matches('\t');
        let rest =
            ["Caused by: ", "Suppressed: "].iter().find_map(|lead| bare.strip_prefix(lead)).unwrap_or(bare);
        let class = rest.split(':').next().unwrap_or(rest);
        // A message may run over several lines.
        if rest != bare || above.thrown.is_none() {
            *above = Above { thrown: Some(descriptor_of(class)), outline: None };
            let (lead, message) = (&line[..line.len() - rest.len()], &rest[class.len()..]);
            return format!("{lead}{}{message}\n", self.original_class(class));
        }
        format!("{line}\n")
    }

    /// `None` if the mapping says nothing of its class.
    fn restore_frame(
        &self,
        frame: &PrintedFrame,
        descriptor: Option<&str>,
        above: &mut Above,
    ) -> Option<String> {
        let Above { thrown, outline } = std::mem::take(above);
        let class = self.entry(frame.class)?;
        let all = self.stretches(frame.class, frame.method, descriptor);
        let at = |line: Option<u32>| -> Vec<&Stretch> {
            let covers = |stretch: &&Stretch| {
                stretch.lines.as_ref().zip(line).is_some_and(|(lines, line)| lines.contains(&line))
            };
            all.iter().copied().filter(covers).collect()
        };
        let mut outlined = at(frame.line).into_iter().flat_map(|stretch| &stretch.outlined_lines);
        let line = outlined.find(|&&(from, _)| Some(from) == outline).map(|&(_, to)| to).or(frame.line);
        if all.iter().any(|stretch| stretch.is_outline) && line.is_some() {
            *above = Above { thrown, outline: line };
            return Some(String::new());
        }
        let write = |lead: &str, holder: &str, name: &str, line: Option<u32>| {
            let place = match line.filter(|&line| line > 0) {
                _ if frame.place == "Native Method" => frame.place.to_owned(),
                Some(line) => format!("{}:{line}", self.source_file(holder)),
                None => self.source_file(holder),
            };
            format!("{lead}{holder}.{name}({place})\n")
        };

        // Each candidate is a run of frames. Where no stretch has the line, only the method is known.
        let mut candidates: Vec<Vec<(&Source, Option<u32>)>> = Vec::new();
        for stretch in at(line) {
            let unentered =
                stretch.unentered.iter().find(|(exception, _)| Some(exception) == thrown.as_ref());
            let skipped = unentered.map_or(0, |&(_, count)| count).min(stretch.written().len() - 1);
            let sources = stretch.written()[skipped..].iter();
            candidates.push(sources.map(|source| (source, original_line(stretch, source, line))).collect());
        }
        if candidates.is_empty() {
            let line_in = |stretch: &Stretch| {
                stretch.lines.is_none().then(|| original_line(stretch, stretch.method(), line))?
            };
            candidates.extend(all.iter().map(|stretch| vec![(stretch.method(), line_in(stretch))]));
            candidates.dedup_by(|later, first| later[0].0.is_same_method(first[0].0));
        }
        if candidates.is_empty() {
            return Some(write(frame.lead, class.original, frame.method, line));
        }
        let alternative = frame.lead.replacen("at ", "<OR> at ", 1);
        let leads = std::iter::once(frame.lead).chain(std::iter::repeat(&*alternative));
        let frames =
            candidates.iter().zip(leads).flat_map(|(run, lead)| run.iter().map(move |frame| (lead, frame)));
        Some(frames.map(|(lead, &(source, line))| write(lead, source.holder, source.name, line)).collect())
    }

    /// The methods that a frame stands for, innermost first, as `a.b.C.name`.
    pub fn original_frames(&self, frame: &Frame) -> Vec<String> {
        let all = self.stretches(&frame.class_name, &frame.method_name, Some(&frame.descriptor));
        let covers = |stretch: &&&Stretch| {
            stretch.lines.as_ref().zip(frame.line).is_some_and(|(lines, line)| lines.contains(&line))
        };
        let name = |source: &Source| format!("{}.{}", source.holder, source.name);
        match (all.iter().find(covers), all.first()) {
            (Some(stretch), _) => stretch.written().iter().map(name).collect(),
            (None, Some(stretch)) => vec![name(stretch.method())],
            (None, None) => vec![format!("{}.{}", self.original_class(&frame.class_name), frame.method_name)],
        }
    }

    /// Unless the mapping says otherwise, a class was in the file of its outermost class.
    fn source_file(&self, class: &str) -> String {
        let recorded = self
            .entries()
            .by_original
            .get(class)
            .and_then(|&index| self.entries().classes[index].source_file.clone());
        let simple = class.rsplit('.').next().unwrap_or(class);
        recorded.unwrap_or_else(|| {
            format!("{}.java", simple.split('$').find(|part| !part.is_empty()).unwrap_or(simple))
        })
    }
}

/// Lines correspond one to one if there are as many on both sides. Otherwise all stand for the first.
fn original_line(stretch: &Stretch, source: &Source, line: Option<u32>) -> Option<u32> {
    let Some(original) = &source.lines else { return line };
    let span = |lines: &std::ops::RangeInclusive<u32>| lines.end().checked_sub(*lines.start());
    let parallel = stretch.lines.as_ref().filter(|lines| span(lines) == span(original));
    Some(original.start() + parallel.zip(line).map_or(0, |(lines, line)| line - lines.start()))
}
