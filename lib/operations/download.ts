/** A file of any size. Nothing is read for it until `content` is. */
export interface Download {
  /** Plain ASCII, since it goes into a header. */
  name: string;
  type: string;
  content: AsyncIterable<Uint8Array>;
}
