package dev.highwater.format.json;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.text.BlockPart;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Pointers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the fields that a file's first records have, and the kinds of their values. It goes as far as a sample can. */
final class JsonSurvey {

    /** Names, envelopes and schemas make a file many times larger than its values. */
    private static final int MAX_BLOCKS = 16;

    private final UndefinedFile source;
    private final ReadRequest request;
    private final Map<String, JsonKinds> kinds = new LinkedHashMap<>();
    private int records;
    private boolean isWrapped;

    private JsonSurvey(UndefinedFile source) {
        this.source = source;
        request = source.request(CsvDialect.DEFAULT, List.of());
    }

    static JsonOutline outline(UndefinedFile source) {
        return new JsonSurvey(source).run();
    }

    private JsonOutline run() {
        try (JsonWindow window = new JsonWindow(request, BlockPart.USUAL_BYTES, ReadingMemory.HEAP::claim)) {
            for (int blocks = 0; blocks < MAX_BLOCKS && !isFull(); blocks++) {
                JsonBlock block = window.take();
                if (block == null) {
                    break;
                }
                add(block);
                window.release(block);
            }
            List<JsonOutline.Field> fields = kinds.entrySet().stream()
                    .map(each -> new JsonOutline.Field(
                            each.getKey(),
                            each.getValue().type(),
                            each.getValue().hasSchema(),
                            each.getValue().hasNumbers()))
                    .toList();
            return new JsonOutline(source, fields, records == 1 && !window.isArray() && !isWrapped, isWrapped);
        }
    }

    private void add(JsonBlock block) {
        JsonFields fields = new JsonFields(List.of(source.pointer()), name -> null, source.limits());
        JsonRecords reader = new JsonRecords(request, block, fields);
        while (!isFull() && reader.next()) {
            records++;
            isWrapped |= reader.isWrapped();
        }
        for (JsonField field : fields.undeclared()) {
            if (field.name != null && field.record > 0) {
                kinds.computeIfAbsent(memberOf(field.name), name -> new JsonKinds())
                        .addAll(field.kinds);
            }
        }
    }

    private String memberOf(String name) {
        return source.pointer().isEmpty()
                ? name
                : Pointers.steps(name.substring(source.pointer().length())).get(0);
    }

    private boolean isFull() {
        return records >= FileSample.MAX_ROWS || kinds.size() > source.limits().maxColumns();
    }
}
