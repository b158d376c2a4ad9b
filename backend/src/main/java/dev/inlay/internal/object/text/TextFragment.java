package dev.inlay.internal.object.text;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.object.output.Fragment;
import java.util.List;

/**
 * Assembly text. Files are numbered across the module, so the text has a gap wherever a number belongs.
 *
 * @param features those that its instructions may need
 */
record TextFragment(byte[] text, int[] gaps, List<DebugInfo.File> filesAtGaps, long features) implements Fragment {}
