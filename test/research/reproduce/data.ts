// Model-written data sets in the layouts of ArgKP and the Debate set. Each argument names one subject, which is its
// key point, so a model that knows the subjects is always right.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SUBJECTS } from "../papers/fakes.js";

const POINTS = SUBJECTS.slice(0, 4);
const isPro = (point: number): boolean => point < 2;
const times = (count: number): number[] => [...Array(count).keys()];
const argument = (subject: string, i: number): string => `School number ${i} shows that ${subject} matters.`;

const TOPICS = {
  train: ["We should ban phones", "We should ban homework", "We should adopt atheism"],
  dev: ["We should abandon the use of school uniform"],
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
        for (const i of times(14)) {
          const id = `arg_${t}_${point}_${i}`;
          files.arguments.push(`${id},${argument(subject, 100 * t + i)},${side}`);
          files.labels.push(`${id},kp_${t}_${point},1`, `${id},kp_${t}_${point ^ 1},0`);
        }
      }
    }
    for (const [name, lines] of Object.entries(files))
      writeFileSync(join(data, "argkp", `${name}_${split}.csv`), lines.join("\n"));
  }
}

export function writeDebate(folder: string): void {
  for (const name of ["labels", "uniforms"]) mkdirSync(join(folder, name), { recursive: true });
  const codes = POINTS.map((subject, point) => `${isPro(point) ? "p" : "c"}-${subject}`);
  writeFileSync(
    join(folder, "labels", "uniforms.txt"),
    codes.map((code, i) => `${code}\nIt is about ${POINTS[i]}\n`).join(""),
  );
  for (const i of times(38)) {
    const reasons = codes.map((code, point) => `Label##${code}\nLine##${argument(POINTS[point]!, i)}\n`);
    writeFileSync(join(folder, "uniforms", `A${i}.rsn`), `A post.\n\n${reasons.join("")}`);
  }
}
