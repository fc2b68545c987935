// Model-written data sets in the layouts of ArgKP and the Debate set, on which a model that knows only which subject a
// text names makes known mistakes. Each topic has four key points, with these arguments:
//   cost (pro)      20 that name it
//   bullying (pro)   8 that name cost instead, and say "really"
//   pride (con)     14 that name it
//   comfort (con)   10 that name it, and 4 that name freedom

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SUBJECTS } from "../papers/fakes.js";

const POINTS = SUBJECTS.slice(0, 4);
const isPro = (point: number): boolean => point < 2;
const times = (count: number): number[] => [...Array(count).keys()];
export const SIZES = [20, 8, 14, 14];

function argument(point: number, i: number, school = i): string {
  const subject = point === 1 ? "cost really" : point === 3 && i % 14 >= 10 ? "freedom" : POINTS[point];
  return `School number ${school} shows that ${subject} matters.`;
}

const TOPICS = {
  train: ["We should ban phones", "We should ban homework", "We should adopt atheism"],
  dev: ["We should abandon the use of school uniform", "We should abolish the right to keep and bear arms"],
  test: ["Vaccines for <all> & sundry", "Social media should be regulated"],
};

export function writeArgKp(data: string): void {
  mkdirSync(join(data, "argkp"), { recursive: true });
  for (const [split, topics] of Object.entries(TOPICS)) {
    const files = {
      arguments: ["arg_id,argument,topic,stance"],
      key_points: ["key_point_id,key_point,topic,stance"],
      labels: ["arg_id,key_point_id,label"],
    };
    for (const [t, topic] of topics.entries()) {
      for (const [point, subject] of POINTS.entries()) {
        const side = `${topic},${isPro(point) ? 1 : -1}`;
        files.key_points.push(`kp_${t}_${point},It is about ${subject},${side}`);
        for (const i of times(SIZES[point]!)) {
          const id = `arg_${t}_${point}_${i}`;
          files.arguments.push(`${id},${argument(point, i, 100 * t + i)},${side}`);
          files.labels.push(`${id},kp_${t}_${point},1`, `${id},kp_${t}_${point ^ 1},0`);
        }
      }
    }
    for (const [name, lines] of Object.entries(files))
      writeFileSync(join(data, "argkp", `${name}_${split}.csv`), lines.join("\n"));
  }
}

/** Three key points a test topic: two on cost and one on pride. */
export function writeAuthorsOutput(data: string): void {
  const rows = TOPICS.test.flatMap((topic, t) =>
    [
      [0, 0],
      [0, 1],
      [2, 0],
    ].map(([point, i]) => `${argument(point!, i!, 100 * t + i!)},${topic},${isPro(point!) ? 1 : -1}`),
  );
  mkdirSync(join(data, "reference"));
  writeFileSync(join(data, "reference/alshomary-test-key-points.csv"), ["key_point,topic,stance", ...rows].join("\n"));
}

export function writeDebate(folder: string): void {
  for (const name of ["labels", "uniforms"]) mkdirSync(join(folder, name), { recursive: true });
  const codes = POINTS.map((subject, point) => `${isPro(point) ? "p" : "c"}-${subject}`);
  writeFileSync(
    join(folder, "labels", "uniforms.txt"),
    codes.map((code, i) => `${code}\nIt is about ${POINTS[i]}\n`).join(""),
  );
  for (const i of times(38)) {
    const reasons = codes.map((code, point) => `Label##${code}\nLine##${argument(point, i)}\n`);
    writeFileSync(join(folder, "uniforms", `A${i}.rsn`), `A post.\n\n${reasons.join("")}`);
  }
}
