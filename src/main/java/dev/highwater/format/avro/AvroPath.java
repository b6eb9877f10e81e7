package dev.highwater.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.typed.JsonBuffer;
import dev.highwater.model.Pointers;
import dev.highwater.model.Row;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places in a record that columns read, as a tree. A pass through a record notes where their values lie. For one thread. */
final class AvroPath {

    interface Pass {

        /** Moves past one value, and tells the columns at it and within it. */
        void over(AvroBytes input);
    }

    private final Map<String, AvroPath> steps = new LinkedHashMap<>();
    private final List<AvroColumn> here = new ArrayList<>();
    private final List<AvroColumn> hereOrWithin = new ArrayList<>();
    /** Many branches of a union can lead to one type. */
    private final IdentityHashMap<AvroType, Pass> passes = new IdentityHashMap<>();

    private final ZoneId zone;

    /** @param zone of local timestamps that are the keys of a map */
    AvroPath(ZoneId zone) {
        this.zone = zone;
    }

    void add(List<String> way, AvroColumn column) {
        AvroPath path = this;
        for (String step : way) {
            path.hereOrWithin.add(column);
            path = path.steps.computeIfAbsent(step, first -> new AvroPath(zone));
        }
        path.hereOrWithin.add(column);
        path.here.add(column);
    }

    /** Makes the columns null, until a pass finds them. */
    void forget() {
        for (int i = 0; i < hereOrWithin.size(); i++) {
            hereOrWithin.get(i).forget();
        }
    }

    Pass through(AvroType type) {
        Pass pass = passes.get(type);
        if (pass == null) {
            pass = choose(type);
            passes.put(type, pass);
        }
        return pass;
    }

    private Pass choose(AvroType type) {
        List<AvroType> values = type.alternatives();
        if (here.size() == 1 && values.size() == 1 && values.get(0) instanceof AvroType.Scalar scalar) {
            return single(
                    here.get(0).reading(scalar),
                    scalar,
                    type instanceof AvroType.Union union ? union.branches() : List.of());
        }
        return type instanceof AvroType.Union union ? branching(union) : noting(type);
    }

    /** Most fields are one scalar, or that or null, for one column. Their pass calls no other, which makes it fast. */
    private static Pass single(AvroColumn.Reading reading, AvroType.Scalar scalar, List<AvroType> branches) {
        int choices = branches.size();
        int present = branches.indexOf(scalar);
        return input -> {
            if (choices == 0 || input.readChoice(choices) == present) {
                reading.startsAt(input.position());
                scalar.skip(input);
            }
        };
    }

    private Pass branching(AvroType.Union union) {
        Pass[] branches = new Pass[union.branches().size()];
        for (int i = 0; i < branches.length; i++) {
            branches[i] = through(union.branches().get(i));
        }
        return input -> branches[input.readChoice(branches.length)].over(input);
    }

    private Pass noting(AvroType type) {
        Pass within = steps.isEmpty() ? type::skip : into(type);
        if (here.isEmpty() || type instanceof AvroType.Null) {
            return within;
        }
        AvroColumn.Reading[] readings =
                here.stream().map(column -> column.reading(type)).toArray(AvroColumn.Reading[]::new);
        return input -> {
            for (AvroColumn.Reading reading : readings) {
                reading.startsAt(input.position());
            }
            within.over(input);
        };
    }

    private Pass into(AvroType type) {
        if (type instanceof AvroType.Struct struct) {
            return fields(struct);
        }
        if (type instanceof AvroType.Sequence array) {
            return items(array);
        }
        return type instanceof AvroType.Mapping map ? entries(map) : type::skip;
    }

    private Pass fields(AvroType.Struct struct) {
        List<Pass> needed = new ArrayList<>();
        for (Map.Entry<String, AvroType> field : struct.fields().entrySet()) {
            AvroPath step = steps.get(field.getKey());
            if (step != null) {
                needed.add(step.through(field.getValue()));
            } else if (!field.getValue().isEmpty()) {
                needed.add(field.getValue()::skip);
            }
        }
        Pass[] fields = needed.toArray(Pass[]::new);
        return input -> {
            input.enter();
            for (Pass field : fields) {
                field.over(input);
            }
            input.leave();
        };
    }

    private Pass items(AvroType.Sequence array) {
        record Item(int index, Pass pass) {}
        List<Item> wanted = new ArrayList<>();
        steps.forEach((step, path) -> {
            if (Pointers.index(step) >= 0) {
                wanted.add(new Item(Pointers.index(step), path.through(array.item())));
            }
        });
        wanted.sort(Comparator.comparingInt(Item::index));
        return input -> {
            input.enter();
            int next = 0;
            long index = 0;
            for (long left = input.readCount(); left > 0; left = input.readCount()) {
                while (next < wanted.size() && wanted.get(next).index() - index < left) {
                    Item item = wanted.get(next++);
                    long before = item.index() - index;
                    array.skipItems(input, before);
                    item.pass().over(input);
                    index += before + 1;
                    left -= before + 1;
                }
                array.skipItems(input, left);
                index += left;
            }
            input.leave();
        };
    }

    /** Of entries with one key the last counts, as in the map's JSON. */
    private Pass entries(AvroType.Mapping map) {
        Map<ByteBuffer, Pass> wanted = new HashMap<>();
        steps.forEach((step, path) -> {
            Pass value = path.through(map.value());
            wanted.put(ByteBuffer.wrap(step.getBytes(UTF_8)), input -> {
                path.forget();
                value.over(input);
            });
        });
        Pass other = map.value()::skip;
        return input -> {
            input.enter();
            for (long count = input.readCount(); count > 0; count = input.readCount()) {
                for (long left = count; left > 0; left--) {
                    wanted.getOrDefault(readKey(map.key(), input), other).over(input);
                }
            }
            input.leave();
        };
    }

    /** As a step spells it. One that has parts is spelled by none, and gives bytes that are not UTF-8. */
    private ByteBuffer readKey(@Nullable AvroType type, AvroBytes input) {
        if (type == null) {
            int length = input.readLength();
            return ByteBuffer.wrap(input.bytes(), input.take(length), length);
        }
        AvroMeaning meaning = type.meaning();
        if (meaning == null) {
            type.skip(input);
            return ByteBuffer.wrap(new byte[] {-1});
        }
        Row key = meaning.type().newValue();
        meaning.decoder(zone).decode(input, key);
        return UTF_8.encode(JsonBuffer.spell(meaning.type().kind(), key));
    }
}
