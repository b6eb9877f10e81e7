package dev.highwater.storage.object;

import dev.highwater.model.Causes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What can go wrong with an object store, in our own words. An SDK's exception is never quoted or kept as a cause,
 * because its message can hold the request's URL, and with that a SAS.
 */
public final class StoreErrors {

    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z.]{0,63}");

    /** A store's refusal: its HTTP status, and its own name for the error, if that is no more than a name. */
    public record Answer(int status, String code) {

        public static Answer of(int status, @Nullable String code) {
            return new Answer(status, code != null && NAME.matcher(code).matches() ? code : "");
        }

        /** Gateways have statuses of their own, such as 520 and 524. Only 501 and 505 say that a server never will. */
        public boolean mayPass() {
            return status == 408 || status == 429 || (status / 100 == 5 && status != 501 && status != 505);
        }

        @Override
        public String toString() {
            return (status + " " + code).strip();
        }
    }

    private StoreErrors() {}

    public static HighwaterException changed() {
        return new HighwaterException(ErrorCode.FILE_CHANGED, "it was replaced or removed after it was listed");
    }

    public static HighwaterException rejected(String finding, String advice) {
        return lasting(ErrorCode.CREDENTIALS_REJECTED, finding, advice);
    }

    public static HighwaterException expired(String finding) {
        return lasting(ErrorCode.CREDENTIALS_EXPIRED, finding, "PUT the source with new credentials");
    }

    public static HighwaterException denied(Answer answer, String advice) {
        return lasting(ErrorCode.ACCESS_DENIED, "the credentials may not read it (%s)".formatted(answer), advice);
    }

    public static HighwaterException noContainer(String kind, String name) {
        return lasting(
                ErrorCode.CONTAINER_NOT_FOUND,
                "the %s %s does not exist".formatted(kind, name),
                "Create it, or correct storage." + kind);
    }

    public static HighwaterException refused(Answer answer, String advice) {
        return lasting(ErrorCode.STORAGE_REFUSED, "the storage refused the request (%s)".formatted(answer), advice);
    }

    static HighwaterException notUnderstood(String finding) {
        return lasting(ErrorCode.STORAGE_REFUSED, "the storage cannot be used: " + finding, "Check storage.endpoint");
    }

    /** For an answer that means the same from any store. */
    public static HighwaterException of(Answer answer) {
        if (answer.mayPass()) {
            return busy(answer);
        }
        if (answer.status() / 100 == 2) {
            return incomplete();
        }
        if (answer.status() / 100 == 3) {
            return refused(answer, "Redirects are not followed: correct the source's endpoint or region");
        }
        return answer.status() == 412 || answer.status() == 416
                ? changed()
                : refused(answer, "Check the source's storage, and its endpoint if it has one");
    }

    public static HighwaterException busy(Answer answer) {
        return passing("the storage is busy or failing (%s)".formatted(answer));
    }

    public static HighwaterException incomplete() {
        return passing("the storage's answer was incomplete");
    }

    /** For a request that got no whole answer. */
    public static HighwaterException unanswered(RuntimeException e) {
        Optional<HighwaterException> ours = Causes.first(e, HighwaterException.class);
        if (ours.isPresent()) {
            return ours.get();
        }
        if (Causes.include(e, CertificateException.class)) {
            return lasting(
                    ErrorCode.STORAGE_REFUSED,
                    "the host's TLS certificate is not trusted",
                    "Check storage.endpoint, or add its issuer to Java's trust store");
        }
        if (Causes.include(e, UnknownHostException.class) || Causes.include(e, UnresolvedAddressException.class)) {
            return passing("the host's name is not known; check the source's account, region or endpoint");
        }
        if (Causes.include(e, SocketTimeoutException.class)
                || Causes.include(e, HttpTimeoutException.class)
                || Causes.include(e, TimeoutException.class)) {
            return passing("the storage did not answer within HIGHWATER_STORAGE_TIMEOUT");
        }
        if (Causes.include(e, ConnectException.class)) {
            return passing("the host takes no connection");
        }
        String kind = Causes.innermost(e).getClass().getSimpleName();
        return passing("the storage's answer broke off or was malformed (%s)".formatted(kind));
    }

    private static HighwaterException passing(String finding) {
        return new HighwaterException(ErrorCode.STORAGE_ERROR, finding + ". Trying again later can help");
    }

    private static HighwaterException lasting(ErrorCode code, String finding, String advice) {
        return new HighwaterException(code, "%s. Trying again will not help. %s".formatted(finding, advice));
    }
}
