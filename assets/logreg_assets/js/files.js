// Files to and from Python, in pieces. A table is chosen, dropped or pasted, and checked here first.

const PIECE_BYTES = 192 * 1024;
let filesSent = 0;

function toBase64(bytes) {
  if (bytes.toBase64) return bytes.toBase64();
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

// The lines that surely are rows. A workbook, or a cell in quotes, can be judged only by the reader.
function plainRows(bytes) {
  if (bytes.includes(0) || bytes.includes(34)) return 0;
  let [rows, filled] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === 10 && filled) rows++;
    filled = byte !== 10 && (filled || byte > 64 || (byte >= 48 && byte <= 57));
  }
  return rows;
}

async function sendFile(stage, channel, file, { mostBytes, mostRows }) {
  clearNotices();
  const refuse = (why) => notify(`Nothing changed: ${why}`);
  if (file.size > mostBytes) {
    return refuse(`the file is larger than the limit of ${mostBytes / 2 ** 20} MB. Save a copy with fewer rows or columns.`);
  }
  const bytes = await file.arrayBuffer().then((buffer) => new Uint8Array(buffer), () => null);
  if (!bytes) return refuse("the browser could not read that. Is it a folder?");
  const rows = plainRows(bytes);
  if (rows > Number(mostRows) + 100) { // titles and totals are lines, but not rows
    return refuse(`the file has ${rows.toLocaleString("en")} lines, and the limit is ${Number(mostRows).toLocaleString("en")} rows.`);
  }
  const [number, size, events] = [++filesSent, bytes.length, []];
  for (let start = 0; start < size; start += PIECE_BYTES) {
    events.push({ stage, number, name: "piece", value: { start, size, text: toBase64(bytes.subarray(start, start + PIECE_BYTES)) } });
  }
  events.push({ stage, number, name: "file", value: { name: file.name, size, number } });
  stage.files = new Map([...(stage.files ?? [])].filter(([kept]) => kept === fileInUse(stage) || channel.isBusy(stage, "file")));
  stage.files.set(number, events);
  channel.sendSingly(events);
}

const fileInUse = (stage) => Number(stage.element.querySelector("[data-file]")?.dataset.file);

// A new Python has never seen the table, so it is sent again, and then the choices made about it.
function resendFiles(stage, channel) {
  if (!stage.files) return;
  // If it was cut off again before this, the page shows only how far the last attempt got.
  const resume = channel.queue.find((event) => event.name === "resume")
    ?? { stage, number: fileInUse(stage), name: "resume", value: stage.resume };
  const unfinished = channel.queue.filter((event) => event.name === "file" && event.number !== resume.number);
  const inUse = stage.files.get(resume.number);
  if (inUse) stage.running = false;
  channel.queue = [
    ...(inUse ? [...inUse, resume] : []),
    ...unfinished.flatMap((event) => stage.files.get(event.number)),
    ...channel.queue.filter((event) => !event.number),
  ];
}

function listenForFiles(stage, channel) {
  const picker = stage.element.querySelector("input[type=file]");
  if (!picker) return;
  const open = (file) => file && sendFile(stage, channel, file, picker.dataset);
  const openText = (text) => open(new File([text], "pasted table"));
  picker.addEventListener("change", async () => {
    await open(picker.files[0]);
    picker.value = ""; // so that the same file, once mended, can be chosen again
  });
  stage.element.querySelector("[data-paste]").onclick = () => openText(stage.element.querySelector("textarea").value);

  const whileShown = (type, handler) => addEventListener(type, (event) => stage.element.isConnected && handler(event));
  whileShown("paste", ({ target, clipboardData }) => {
    if (target.matches?.("textarea, input[type=text]")) return;
    const text = clipboardData.getData("text/plain"); // a spreadsheet offers a picture too
    if (text.includes("\n")) openText(text);
    else open(clipboardData.files[0]);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    whileShown(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      stage.element.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}

let downloading = [];
function takeDownload({ name, index, count, text }) {
  if (index === 0) downloading = [];
  downloading[index] = text;
  if (Object.keys(downloading).length < count) return;
  const pieces = downloading.splice(0);
  const link = make("a", { download: name, href: URL.createObjectURL(new Blob(pieces, { type: "text/plain" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
