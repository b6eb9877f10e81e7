package dev.highwater.format.json;

import dev.highwater.format.Format;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.UndefinedFile;

/** JSON, whose records each name their own fields. */
public final class JsonFormat implements Format {

    @Override
    public OpenFile open(ReadRequest request) {
        return JsonFile.open(request, JsonWindow.BLOCK_BYTES);
    }

    @Override
    public JsonOutline outline(UndefinedFile source) {
        return JsonSurvey.outline(source);
    }
}
