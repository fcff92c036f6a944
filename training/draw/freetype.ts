/** The little of FreeType and HarfBuzz that drawing needs. Chromium on Linux and Wine's GDI draw with them too. */
import koffi from 'koffi';

type Pointer = bigint;
type Native<Result> = (...args: unknown[]) => Result;

const freetype = koffi.load('libfreetype.so.6');
const harfbuzz = koffi.load('libharfbuzz.so.0');
const ft = (signature: string): Native<number> => freetype.func(signature) as Native<number>;
const hb = (signature: string): Native<Pointer> => harfbuzz.func(signature) as Native<Pointer>;

const FT_Init_FreeType = ft('int FT_Init_FreeType(_Out_ void **)');
const FT_New_Face = ft('int FT_New_Face(void *, const char *, long, _Out_ void **)');
const FT_Set_Char_Size = ft('int FT_Set_Char_Size(void *, long, long, uint, uint)');
const FT_Select_Size = ft('int FT_Select_Size(void *, int)');
const FT_Set_Transform = ft('void FT_Set_Transform(void *, long *, void *)');
const FT_Get_Char_Index = ft('uint FT_Get_Char_Index(void *, ulong)');
const FT_Load_Glyph = ft('int FT_Load_Glyph(void *, uint, int)');
const FT_Outline_EmboldenXY = ft('int FT_Outline_EmboldenXY(void *, long, long)');
const FT_Render_Glyph = ft('int FT_Render_Glyph(void *, int)');
const hb_ft_face_create_referenced = hb('void *hb_ft_face_create_referenced(void *)');
const hb_font_create = hb('void *hb_font_create(void *)');
const hb_font_set_scale = hb('void hb_font_set_scale(void *, int, int)');
const hb_buffer_create = hb('void *hb_buffer_create()');
const hb_buffer_clear_contents = hb('void hb_buffer_clear_contents(void *)');
const hb_buffer_add_utf16 = hb('void hb_buffer_add_utf16(void *, const char16_t *, int, uint, int)');
const hb_buffer_guess_segment_properties = hb('void hb_buffer_guess_segment_properties(void *)');
const hb_shape = hb('void hb_shape(void *, void *, void *, uint)');
const hb_buffer_get_glyph_infos = hb('void *hb_buffer_get_glyph_infos(void *, _Out_ uint *)');
const hb_buffer_get_glyph_positions = hb('void *hb_buffer_get_glyph_positions(void *, void *)');

/** Byte offsets in FT_FaceRec and FT_GlyphSlotRec, on 64-bit Linux. */
const FACE = { styleFlags: 24, fixedSizeCount: 56, glyph: 152 };
const SLOT = {
  advance: 128,
  rows: 152,
  width: 156,
  pitch: 160,
  buffer: 168,
  pixelMode: 178,
  left: 192,
  top: 196,
  outline: 200,
};

const NO_BITMAP = 1 << 3;
const FORCE_AUTOHINT = 1 << 5;
export const LOAD_FLAGS = {
  unhinted: NO_BITMAP | (1 << 1),
  light: NO_BITMAP | (1 << 16),
  native: NO_BITMAP,
  full: NO_BITMAP | FORCE_AUTOHINT,
  monochrome: NO_BITMAP | (2 << 16),
  strike: 2 << 16,
};

export interface Rasterisation {
  /** Pixels to the em, or for a bitmap font the index of a strike. */
  readonly size: number;
  readonly hinting: keyof typeof LOAD_FLAGS;
  readonly smooth: boolean;
  readonly stretch: number;
  readonly slant: number;
  /** Pixels added to the width of stems, after stretching. */
  readonly embolden: number;
}

export interface Glyph {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly rows: number;
  readonly coverage: Uint8Array;
  readonly advance: number;
}

export interface ShapedGlyph {
  /** 0 when the font lacks it. */
  readonly id: number;
  /** The characters that it stands for. */
  readonly text: string;
  /** In ems. */
  readonly advance?: number;
}

const EM = 1000;
const library = created((out) => FT_Init_FreeType(out));
const buffer = hb_buffer_create();
const bytesAt = (pointer: Pointer, length: number): DataView => new DataView(koffi.view(pointer, length));

function created(call: (out: Pointer[]) => number): Pointer {
  const out = [0n];
  succeed(call(out));
  return out[0];
}

export class FreeTypeError extends Error {}

function succeed(error: number): void {
  if (error !== 0) throw new FreeTypeError(`FreeType error ${error}`);
}

export class Face {
  readonly strikeCount: number;
  readonly isPlain: boolean;
  readonly #face: Pointer;
  readonly #slot: Pointer;
  readonly #slotBytes: DataView;
  #shaper: Pointer | undefined;
  #current: Rasterisation | undefined;

  constructor(readonly path: string) {
    this.#face = created((out) => FT_New_Face(library, path, 0, out));
    const fields = bytesAt(this.#face, FACE.glyph + 8);
    this.strikeCount = fields.getInt32(FACE.fixedSizeCount, true);
    this.isPlain = fields.getInt32(FACE.styleFlags, true) === 0;
    this.#slot = fields.getBigUint64(FACE.glyph, true);
    this.#slotBytes = bytesAt(this.#slot, SLOT.outline);
  }

  /** One glyph a character, as GDI and terminals draw. */
  glyphsOf(text: string): ShapedGlyph[] {
    return Array.from(text, (character) => ({
      id: FT_Get_Char_Index(this.#face, character.codePointAt(0)),
      text: character,
    }));
  }

  /** With kerning and ligatures, as browsers draw. */
  shape(text: string): ShapedGlyph[] {
    if (this.#shaper === undefined)
      hb_font_set_scale((this.#shaper = hb_font_create(hb_ft_face_create_referenced(this.#face))), EM, EM);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf16(buffer, text, text.length, 0, text.length);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(this.#shaper, buffer, null, 0);
    const count = [0];
    const recordBytes = 20;
    const infos = bytesAt(hb_buffer_get_glyph_infos(buffer, count), count[0] * recordBytes);
    const positions = bytesAt(hb_buffer_get_glyph_positions(buffer, null), count[0] * recordBytes);
    const cluster = (index: number): number =>
      index < count[0] ? infos.getUint32(index * recordBytes + 8, true) : text.length;
    return Array.from({ length: count[0] }, (_, index) => ({
      id: infos.getUint32(index * recordBytes, true),
      text: text.slice(cluster(index), Math.max(cluster(index) + 1, cluster(index + 1))),
      advance: positions.getInt32(index * recordBytes, true) / EM,
    }));
  }

  rasterise(id: number, how: Rasterisation): Glyph {
    if (this.#current !== how) this.#select((this.#current = how));
    succeed(FT_Load_Glyph(this.#face, id, LOAD_FLAGS[how.hinting]));
    if (how.embolden !== 0) FT_Outline_EmboldenXY(this.#slot + BigInt(SLOT.outline), Math.round(how.embolden * 64), 0);
    succeed(FT_Render_Glyph(this.#slot, how.smooth ? 0 : 2));
    const field = (offset: number): number => this.#slotBytes.getInt32(offset, true);
    const [rows, width, pitch] = [field(SLOT.rows), field(SLOT.width), field(SLOT.pitch)];
    const coverage = new Uint8Array(rows * width);
    if (coverage.length > 0) {
      const source = new Uint8Array(koffi.view(this.#slotBytes.getBigUint64(SLOT.buffer, true), rows * pitch));
      const isBits = this.#slotBytes.getUint8(SLOT.pixelMode) === 1;
      for (let y = 0; y < rows; y++) {
        for (let x = 0; x < width; x++)
          coverage[y * width + x] = isBits
            ? 255 * ((source[y * pitch + (x >> 3)] >> (7 - (x & 7))) & 1)
            : source[y * pitch + x];
      }
    }
    return { left: field(SLOT.left), top: field(SLOT.top), width, rows, coverage, advance: field(SLOT.advance) / 64 };
  }

  #select({ size, hinting, stretch, slant }: Rasterisation): void {
    if (hinting === 'strike') FT_Select_Size(this.#face, size);
    else FT_Set_Char_Size(this.#face, 0, Math.round(size * 64), 72, 72);
    FT_Set_Transform(
      this.#face,
      [stretch, slant * stretch, 0, 1].map((value) => Math.round(value * 0x10000)),
      null,
    );
  }
}
