// The files of a folder that was chosen or dropped, each as { name, file } under its path.

/** What a system or Office keeps beside people's files, such as .DS_Store and ~$budget.xlsx. */
const isLitter = (path) => /\/(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(path);

export const chosenFiles = (files) => [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file })).filter(({ name }) => !isLitter(name));

async function filesOf(entry) {
  const name = entry.fullPath.slice(1);
  if (isLitter(name)) return [];
  if (entry.isFile) return [{ name, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const files = [];
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) files.push(...(await filesOf(child)));
  }
  return files;
}

/** Call it within the drop event, after which the browser gives no entries. */
export async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesOf))).flat() : chosenFiles(files);
}
