//! Learns where a solver prints its answers, from samples whose right answers are known.
//!
//! A place is where the right answer was seen. Where it never was, the place is a guess from the
//! labels and the order of the numbers, as a reader would make it.

use std::cmp::Reverse;

use super::numbers::Digits;
use super::output::{Among, Found, Output, Place, REACH};
use super::run::Ending;
use crate::answer::Answer;
use crate::mistakes::Part;

/// For each part, the places that fit the samples equally well, the likeliest first.
#[derive(Default)]
pub(super) struct AnswerPlaces {
    places: [Vec<Place>; 2],
    /// The parts whose right answers were never seen.
    guessed: [bool; 2],
}

impl AnswerPlaces {
    /// `is_known_mistake` tells whether one gives some answer to part 1 of the sample at an index.
    pub(super) fn learn(
        samples: &[Output],
        parts: &[Part],
        is_known_mistake: impl Fn(usize, i64) -> bool,
    ) -> Self {
        let mut places = Self::default();
        for part in [Part::One, Part::Two] {
            let line = parts.iter().rev().position(|&asked| asked == part).map(Place::Line);
            places.places[index(part)] = seen(samples, part, line);
        }
        places.guessed = places.places.each_ref().map(Vec::is_empty);

        let is_finished = |&index: &usize| samples[index].run.ending == Ending::Finished;
        if let Some(index) = (0..samples.len()).max_by_key(is_finished) {
            places.guess(&samples[index], samples, parts, |answer| is_known_mistake(index, answer));
        }
        places
    }

    /// Whether the solver was seen to print the right answer to this part.
    pub(super) fn has_seen(&self, part: Part) -> bool {
        !self.guessed[index(part)]
    }

    /// Whether part 2 comes first in an output, with no label to say so.
    pub(super) fn are_reversed(&self, sample: &Output) -> bool {
        [Digits::Grouped, Digits::Plain].into_iter().any(|digits| {
            let position = |places: &Vec<Place>| sample.position(*places.first()?, digits);
            let [Some(first), Some(second)] = self.places.each_ref().map(position) else {
                return false;
            };
            let [one, two] = [first, second].map(|at| &sample.numbers(digits)[at]);
            self.guessed == [false; 2] && second < first && one.part.or(two.part).is_none()
        })
    }

    /// The answer to one of the `parts` that are asked.
    pub(super) fn read(&self, output: &Output, part: Part, parts: &[Part]) -> Option<Found> {
        if output.run.is_function {
            return output.returned(part, parts);
        }
        let found = || self.places[index(part)].iter().filter_map(|&place| output.at(place));
        let right = found().find(|found| found.answer.is(part.of(output.expected)));
        // What a solver left unfinished may have any number in the answer's place.
        right.or_else(|| found().next().filter(|_| output.run.ending == Ending::Finished))
    }

    /// Finds places for those of the `parts` whose right answers were never seen.
    fn guess(
        &mut self,
        sample: &Output,
        samples: &[Output],
        parts: &[Part],
        is_known_mistake: impl Fn(i64) -> bool,
    ) {
        let mut missing = Vec::new();
        for &part in parts.iter().filter(|&&part| self.guessed[index(part)]) {
            self.places[index(part)] = sample.labelled(part, samples);
            missing.extend(self.places[index(part)].is_empty().then_some(part));
        }
        let known = self.places.iter().find_map(|places| places.first().copied());
        let mut likely = sample.likely(&missing, known, samples);
        if likely.is_empty() && parts.len() == 1 {
            // The solver may give the other part's answer for the one that is asked.
            likely = sample.likely(&missing, None, samples);
        } else if let ([], [_, _], [.., last]) =
            (&*likely, &*missing, sample.numbers(Digits::Grouped))
        {
            // One number for two parts answers that whose right answer is nearer, unless it is
            // what a known mistake makes of part 1.
            let [first, second] = sample.expected;
            let answer = last.value.truncated();
            let is_first =
                answer.unsigned_abs() <= (first * second).isqrt() || is_known_mistake(answer);
            missing = vec![if is_first { Part::One } else { Part::Two }];
            likely = sample.likely(&missing, None, samples);
        }
        for (&part, places) in missing.iter().rev().zip(likely) {
            self.places[index(part)] = places;
        }
    }
}

/// The places that hold a part's right answer in the most samples.
fn seen(samples: &[Output], part: Part, line: Option<Place>) -> Vec<Place> {
    let hits = |&place: &Place| samples.iter().filter(|it| it.is_right_at(place, part)).count();
    let mut places: Vec<_> = line.into_iter().collect();
    for (sample, digits) in
        samples.iter().flat_map(|it| [(it, Digits::Grouped), (it, Digits::Plain)])
    {
        let all = sample.numbers(digits);
        // A right number among the debugging lines does not mend a wrong one under `Part 1`.
        let labelled = sample.labelled(part, samples);
        let is_labelled = could_be_an_answer(&labelled, samples);
        for (at, number) in all.iter().enumerate() {
            if number.value.is(part.of(sample.expected))
                && (number.part == Some(part) || !is_labelled)
                && !sample.is_only_a_round(at, digits, samples, part)
            {
                places.extend(sample.places_of(at, digits));
            }
        }
    }
    let most = places.iter().map(hits).max().unwrap_or(0).max(1);
    let mut best = Vec::new();
    for place in places.into_iter().filter(|place| hits(place) == most) {
        if !best.contains(&place) {
            best.push(place);
        }
    }
    best
}

fn at_any(places: &[Place], sample: &Output) -> Option<Answer> {
    places.iter().find_map(|&place| Some(sample.at(place)?.answer))
}

fn varies(places: &[Place], samples: &[Output]) -> bool {
    let mut answers = samples.iter().filter_map(|sample| at_any(places, sample));
    answers.next().is_some_and(|first| answers.any(|other| other != first))
}

/// Whether the number changes with the input, and is about as large as the right answer.
fn is_plausible(places: &[Place], samples: &[Output], part: Part) -> bool {
    let is_near = |sample: &Output| {
        let right = part.of(sample.expected);
        at_any(places, sample).is_some_and(|answer| {
            (right / 3..=right * 3).contains(&answer.truncated().unsigned_abs())
        })
    };
    varies(places, samples) && samples.iter().any(is_near)
}

fn could_be_an_answer(places: &[Place], samples: &[Output]) -> bool {
    [Part::One, Part::Two].into_iter().any(|part| is_plausible(places, samples, part))
}

fn index(part: Part) -> usize {
    part.of([0, 1])
}

impl Output<'_> {
    /// The places of unlabelled numbers for all the `missing` parts, the last part's first, or
    /// none. `known` is the place of the other part's answer.
    fn likely(
        &self,
        missing: &[Part],
        known: Option<Place>,
        samples: &[Output],
    ) -> Vec<Vec<Place>> {
        for digits in [Digits::Grouped, Digits::Plain] {
            let (all, places) = (self.numbers(digits), |at| self.places_of(at, digits));
            let taken = known.and_then(|place| self.position(place, digits));
            // The known answer is only a piece of a number here, as 13 is of `13,430`.
            if known.is_some() && taken.is_none() && digits == Digits::Grouped {
                continue;
            }
            let is_plausible =
                |at| missing.iter().any(|&it| is_plausible(&places(at), samples, it));
            let is_like_taken = |at: usize| {
                taken
                    .is_none_or(|it| all[it].label == all[at].label || all[it].line == all[at].line)
            };
            let follows_taken = |at| taken.is_some_and(|taken| at > taken);
            let may_be_answer = |&at: &usize| {
                let is_near_an_end = at < REACH || at + 2 * REACH >= all.len();
                let is_in_turn = missing == [Part::Two] && follows_taken(at);
                let is_likely =
                    is_like_taken(at) || is_in_turn || could_be_an_answer(&places(at), samples);
                is_near_an_end && Some(at) != taken && is_likely
            };
            let mut fitting: Vec<_> = (0..all.len()).rev().filter(may_be_answer).collect();
            fitting.sort_by_cached_key(|&at| {
                let is_late = missing == [Part::One] && follows_taken(at);
                (
                    !is_plausible(at),
                    self.is_in_series(at, digits),
                    !varies(&places(at), samples),
                    is_late,
                )
            });
            if let Some(chosen) = fitting.get_mut(..missing.len()) {
                chosen.sort_unstable_by_key(|&at| Reverse(at));
                return chosen.iter().map(|&at| places(at)).collect();
            }
        }
        Vec::new()
    }

    /// The places of the number that is called a part's answer, if one is.
    fn labelled(&self, part: Part, samples: &[Output]) -> Vec<Place> {
        let digits = Digits::Grouped;
        let named = self.among(digits, Among::Part(part)).rev().take(REACH);
        let fit =
            |places: &Vec<_>| (!is_plausible(places, samples, part), !varies(places, samples));
        named.map(|at| self.places_of(at, digits)).min_by_key(fit).unwrap_or_default()
    }

    /// Whether a number is in a series, while another line looks like the answer.
    fn is_only_a_round(&self, at: usize, digits: Digits, samples: &[Output], part: Part) -> bool {
        let all = self.numbers(digits);

        let is_rival = |other: usize| {
            !self.is_in_series(other, digits)
                && self.expected.iter().all(|&right| !all[other].value.is(right))
                && (all[other].is_bare || all[other].part.is_some())
                && is_plausible(&self.places_of(other, digits), samples, part)
        };
        let mut ends = (0..all.len()).rev().take(REACH).chain((0..all.len()).take(REACH));
        self.is_in_series(at, digits) && ends.any(is_rival)
    }
}
