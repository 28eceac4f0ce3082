// Copying and downloading what is yet to be made.

/**
 * Copies a text or a picture. Call it in the click itself: Safari refuses a write that follows an
 * `await`, but takes a promise. Rejects with the content's own error, or gives false if the
 * browser would not copy.
 */
export async function copy(type: string, content: Promise<string | Blob>): Promise<boolean> {
  const blob = content.then((made) => new Blob([made], { type }));
  const written = write(type, blob).catch(() => false);
  await blob;
  return written;
}

async function write(type: string, blob: Promise<Blob>): Promise<boolean> {
  if (typeof ClipboardItem === "undefined") {
    if (type !== "text/plain") return false;
    await navigator.clipboard.writeText(await (await blob).text());
  } else {
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  }
  return true;
}

/** Milliseconds for which a download's address stays good, since the browser may ask first. */
const DOWNLOAD_LIFETIME = 60_000;

export function download(name: string, content: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFETIME);
}
