// A CSV as Qualtrics exports it: three header rows, and seventeen columns of its own before the questions.
import { stringify } from "csv-stringify/sync";

const OWN_COLUMNS = [
  ["StartDate", "Start Date", "startDate"],
  ["EndDate", "End Date", "endDate"],
  ["Status", "Response Type", "status"],
  ["IPAddress", "IP Address", "ipAddress"],
  ["Progress", "Progress", "progress"],
  ["Duration (in seconds)", "Duration (in seconds)", "duration"],
  ["Finished", "Finished", "finished"],
  ["RecordedDate", "Recorded Date", "recordedDate"],
  ["ResponseId", "Response ID", "_recordId"],
  ["RecipientLastName", "Recipient Last Name", "recipientLastName"],
  ["RecipientFirstName", "Recipient First Name", "recipientFirstName"],
  ["RecipientEmail", "Recipient Email", "recipientEmail"],
  ["ExternalReference", "External Data Reference", "externalDataReference"],
  ["LocationLatitude", "Location Latitude", "locationLatitude"],
  ["LocationLongitude", "Location Longitude", "locationLongitude"],
  ["DistributionChannel", "Distribution Channel", "distributionChannel"],
  ["UserLanguage", "User Language", "userLanguage"],
];

/** Q1 is a closed question, and `open` are the rest. Each of `answers` has a cell for each. A preview comes first. */
export function qualtricsExport(closed: string, open: string[], answers: string[][]): string {
  const columns = [
    ...OWN_COLUMNS,
    ["Q1", closed, "QID1"],
    ...open.map((wording, at) => [`Q${at + 2}`, wording, `QID${at + 2}_TEXT`]),
  ];
  const row = (cells: string[], at: number) => {
    const time = `2025-03-04 10:${String(at % 60).padStart(2, "0")}:00`;
    const [status, channel] = at === 0 ? ["Survey Preview", "preview"] : ["IP Address", "anonymous"];
    const id = `R_${String(at).padStart(15, "1aB")}`;
    return [
      time,
      time,
      status,
      "192.0.2.1",
      100,
      40 + at,
      "True",
      time,
      id,
      "",
      "",
      "",
      "",
      0,
      0,
      channel,
      "EN",
      ...cells,
    ];
  };
  return stringify([
    columns.map(([code]) => code),
    columns.map(([, wording]) => wording),
    columns.map(([, , ImportId]) => JSON.stringify({ ImportId })),
    ...[[answers[0][0], ...open.map(() => "Just testing")], ...answers].map(row),
  ]);
}
