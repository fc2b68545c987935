// A town survey of any size in which no sentence repeats. Model-written wordings are crossed with openings, places and
// times. Subjects have Zipf shares, some answers are off the subject, and one rare point is planted.

import { sum } from "../src/core/collections.js";
import { type Random, seededRandom, shuffled } from "../src/core/random.js";

export const PLANTED_SHARE = 0.002;
const OFF_TOPIC_SHARE = 0.15;

/** Every phrase that a pattern stands for: "a|b c|d" has two slots of two words each, and "_" joins words. */
const expand = (pattern: string): string[] =>
  pattern
    .split(" ")
    .map((slot) => slot.replaceAll("_", " ").split("|"))
    .reduce((phrases, slot) => phrases.flatMap((phrase) => slot.map((word) => `${phrase} ${word}`)));

/** Commonest first. Each line is one point, in several wordings. */
const SUBJECTS = [
  "traffic|congestion|gridlock is_awful|is_unbearable|keeps_worsening|is_terrible; reduce|ease|tackle|fix the_traffic|congestion|traffic_jams",
  "rents|homes|flats|apartments are_unaffordable|cost_too_much|are_overpriced; build|provide|fund affordable|cheaper housing|homes",
  "fix|fill|repair|patch the_potholes|those_potholes|potholed_roads; potholes|road_craters wreck|damage|ruin tyres|cars",
  "run|add|schedule more|extra|frequent buses|bus_services; buses|bus_services are_too_rare|rarely_come|are_infrequent",
  "litter|rubbish|trash piles_up|is_everywhere|lies_around; clear|collect|sweep_up the_litter|the_rubbish|dropped_trash",
  "crime|burglary|theft is_rising|keeps_increasing|worries_me; stop|tackle|prevent the_crime|burglaries|thefts",
  "parking is_impossible|is_scarce|is_hopeless; add|provide|create more|extra parking|parking_spaces",
  "build|add|paint|create bike|cycle|cycling lanes|paths|routes",
  "streetlights|street_lamps are_broken|stay_dark|are_dim; fix|brighten|replace the_streetlights|street_lighting",
  "lower|cut|reduce property|council|local taxes|tax_bills",
  "plant|grow|add more|new|extra trees|shade_trees",
  "doctors|GP_appointments|clinics are_overbooked|have_long_waits|are_unavailable; hire|recruit more_doctors|more_GPs",
  "schools|classrooms|classes are_overcrowded|are_too_full|are_overflowing|are_crammed",
  "shops|stores|businesses keep_closing|stand_empty|are_shutting|have_closed",
  "drivers|cars|motorists keep_speeding|go_too_fast|speed_dangerously|ignore_speed_limits",
  "shelter|house|help|support homeless_people|rough_sleepers|the_homeless",
  "drains|gutters|sewers overflow|keep_flooding|are_blocked|back_up",
  "playgrounds|play_areas|swings need_repairs|are_broken|are_run_down|need_replacing",
  "broadband|internet|wifi is_slow|keeps_dropping|is_unreliable|crawls",
  "extend|lengthen|increase library|the_library's hours|opening_times",
  "dog_mess|dog_poo|dog_fouling is_disgusting|is_everywhere|needs_fines|goes_unpunished",
  "remove|clean_off|erase|paint_over the_graffiti|graffiti_tags|spray_paint",
  "teenagers|teens|youngsters need_clubs|lack_activities|need_activities|need_youth_centres",
  "open|build|provide|install public_toilets|more_restrooms|public_lavatories",
  "bars|nightclubs|pubs are_too_loud|blast_music|are_noisy|make_a_racket",
].map((line) => line.split("; ").flatMap(expand));

const PLANTED = expand("protect|save|preserve|safeguard the_bats|our_bats|bat_roosts|roosting_bats");
const OFF_TOPIC = expand(
  "I|we|Grandma|neighbours|somebody|friends|cousins|visitors " +
    "bought|painted|borrowed|photographed|mislaid|sketched|sold|noticed|carried|wrapped|admired|swapped " +
    "umbrellas|teapots|violins|pumpkins|scarves|postcards|candles|puzzles|lemons|slippers|kites|stamps|mirrors|baskets|clocks|novels|buttons|pancakes|marbles|hats",
);
const PLACES = expand(
  "in|near|around " +
    "Ash|Oak|Elm|Mill|Stone|Fair|North|South|East|West|King|Red|Green|Lang|Brad|Hazel|Thorn|Marl|Wood|Clay",
).flatMap((start) => expand("ford|field|bury|ton|wick|gate|dale|ham|worth|side|croft|stead").map((end) => start + end));
const TIMES = expand(
  "|lately|nowadays|now|today|currently|these_days|this_year|this_month|this_week|this_winter|this_spring|this_summer|this_autumn|right_now|at_present",
);
const OPENINGS = ["", "honestly,", "frankly,", "well,", "really,", "seriously,"];

/** `count` different sentences, each from one of the wordings. */
function sentences(wordings: readonly string[], count: number, random: Random): string[] {
  const slots = [OPENINGS, wordings, PLACES, TIMES];
  const possible = slots.reduce((product, { length }) => product * length, 1);
  if (count > possible / 2) throw new Error("There are too few wordings for a survey of this size.");
  const drawn = new Set<number>();
  while (drawn.size < count) drawn.add(Math.floor(random() * possible));
  return Array.from(drawn, (number) => {
    let rest = number;
    const parts = slots.map((slot) => {
      const part = slot[rest % slot.length]!;
      rest = Math.floor(rest / slot.length);
      return part;
    });
    const text = parts.filter(Boolean).join(" ");
    return `${text[0]!.toUpperCase()}${text.slice(1)}.`;
  });
}

/** `planted` matches the texts that make the rare point, and no others. */
export function madeSurvey(size: number): { texts: string[]; planted: RegExp } {
  const random = seededRandom(size);
  const rare = Math.round(PLANTED_SHARE * size);
  const harmonic = sum(SUBJECTS.map((_, rank) => 1 / (rank + 1)));
  const onTopic = (1 - OFF_TOPIC_SHARE) * size - rare;
  const counts = SUBJECTS.map((_, rank) => Math.floor(onTopic / harmonic / (rank + 1)));
  const parts = [
    ...SUBJECTS.map((wordings, rank) => sentences(wordings, counts[rank]!, random)),
    sentences(PLANTED, rare, random),
    sentences(OFF_TOPIC, size - rare - sum(counts), random),
  ];
  const texts = shuffled(parts.flat(), random);
  if (new Set(texts).size !== size) throw new Error("The made survey repeats a sentence.");
  return { texts, planted: /\bbats?\b/i };
}
