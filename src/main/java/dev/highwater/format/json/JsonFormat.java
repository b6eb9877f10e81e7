package dev.highwater.format.json;

import dev.highwater.format.Format;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.text.BlockPart;

/** JSON, whose records each name their own fields. */
public final class JsonFormat implements Format {

    @Override
    public OpenFile open(ReadRequest request) {
        return JsonFile.open(request, BlockPart.USUAL_BYTES);
    }

    @Override
    public JsonOutline outline(UndefinedFile source) {
        return JsonSurvey.outline(source);
    }
}
