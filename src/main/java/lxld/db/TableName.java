package lxld.db;

import org.jspecify.annotations.Nullable;

/** A table's name as the database spells it. The schema is null where the database has none. */
public record TableName(@Nullable String schema, String name) {
    /** Without a {@code schema}, splits {@code name} at its first dot into the schema and the table. */
    public static TableName parse(@Nullable String schema, String name) {
        int dotIndex = name.indexOf('.');
        return schema != null || dotIndex <= 0 || dotIndex == name.length() - 1
                ? new TableName(schema, name)
                : new TableName(name.substring(0, dotIndex), name.substring(dotIndex + 1));
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
