package dev.highwater.console.setup;

import dev.highwater.catalog.SecretBox;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import jakarta.servlet.http.HttpSession;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * The forms that the present session has open, encrypted in the database. Each has an address of its own, so going back or
 * loading a page again finds what was typed. Every request reads a copy of its own.
 */
@Component
class SessionDrafts {

    private static final int MAX_DRAFTS = 50;

    sealed interface Draft permits SourceDraft, TableDraft {
        String id();
    }

    private final JdbcClient jdbc;
    private final SecretBox secrets;
    private final HttpSession session;

    SessionDrafts(JdbcClient jdbc, SecretBox secrets, HttpSession session) {
        this.jdbc = jdbc;
        this.secrets = secrets;
        this.session = session;
    }

    <T extends Draft> T keep(T draft) {
        jdbc.sql("""
                insert into highwater.console_draft (session_id, id, sealed)
                select session_id, ?, ? from highwater.console_session where session_id = ? for key share""").params(draft.id(), seal(draft), session.getId()).update();
        jdbc.sql("""
                delete from highwater.console_draft where session_id = :session and id in (
                    select id from highwater.console_draft where session_id = :session order by changed_at desc offset :kept)""")
                .param("session", session.getId())
                .param("kept", MAX_DRAFTS)
                .update();
        return draft;
    }

    <T extends Draft> Optional<T> find(String id, Class<T> type) {
        return read(id, type, "");
    }

    /**
     * Changes to one draft take turns, on whichever instance. What a change saves is committed together with the draft,
     * and one that throws leaves nothing. It holds a connection, so it must not read the lake.
     *
     * @return the draft as it is afterwards
     */
    @Transactional
    <T extends Draft> T change(String id, Class<T> type, Consumer<T> change) {
        T draft = read(id, type, " for update").orElseThrow(SessionDrafts::gone);
        change.accept(draft);
        jdbc.sql("update highwater.console_draft set sealed = ?, changed_at = now() where session_id = ? and id = ?")
                .params(seal(draft), session.getId(), id)
                .update();
        return draft;
    }

    static HighwaterException gone() {
        return new HighwaterException(
                ErrorCode.NOT_FOUND, "This form is no longer open: it lasts as long as a sign-in. Please begin again");
    }

    private <T extends Draft> Optional<T> read(String id, Class<T> type, String lock) {
        return jdbc.sql("select sealed from highwater.console_draft where session_id = ? and id = ?" + lock)
                .params(session.getId(), id)
                .query(String.class)
                .optional()
                .flatMap(text -> secrets.open(text, owner(id)))
                .flatMap(json -> DraftJson.read(json, type));
    }

    private String seal(Draft draft) {
        return secrets.seal(DraftJson.write(draft), owner(draft.id()));
    }

    private String owner(String id) {
        return "draft " + id + " of session " + session.getId();
    }
}
