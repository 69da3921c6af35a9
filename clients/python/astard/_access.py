"""TLS and tokens, for a daemon that asks for them."""

import ipaddress
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from astard import errors

File = str | os.PathLike[str] | None


def _is_on_this_machine(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    try:
        return address.startswith("unix:") or host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _read_pem(file: File, variable: str) -> bytes | None:
    file = file or os.environ.get(variable)
    if not file:
        return None
    try:
        content = Path(file).read_bytes()
    except OSError as error:
        raise errors.NotFound(f"cannot read {file}: {error.strerror}") from None
    if b"-----BEGIN " not in content:
        raise errors.InvalidInput(f"{file} holds no certificate or key in PEM form")
    return content


def _system_authorities() -> bytes | None:
    """What OpenSSL trusts, which $SSL_CERT_FILE and $SSL_CERT_DIR can change. Left to itself, gRPC for Python
    trusts only a list that it carries."""
    import ssl

    paths = ssl.get_default_verify_paths()
    files = [Path(paths.cafile)] if paths.cafile else []
    for folder in os.environ.get(paths.openssl_capath_env, paths.openssl_capath).split(os.pathsep):
        # OpenSSL looks only at the names that `openssl rehash` makes.
        files += Path(folder).glob("[0-9a-f]" * 8 + ".[0-9]*") if folder else []
    return b"\n".join(file.read_bytes() for file in files if os.access(file, os.R_OK)) or None


def credentials_for(tls: bool, authority: File, certificate: File, key: File) -> Any:
    """gRPC's channel credentials, or None for no TLS."""
    import grpc

    roots = _read_pem(authority, "ASTAR_TLS_CA")
    chain = _read_pem(certificate, "ASTAR_TLS_CERT")
    private = _read_pem(key, "ASTAR_TLS_KEY")
    if (chain is None) != (private is None):
        raise errors.InvalidInput("tls_cert and tls_key go together")
    if tls or roots or chain or os.environ.get("ASTAR_TLS", "") not in ("", "0"):
        return grpc.ssl_channel_credentials(roots or _system_authorities(), private, chain)
    return None


@dataclass(frozen=True, repr=False)  # so that no traceback shows the token
class Access:
    credentials: Any
    metadata: tuple[tuple[str, str], ...]


def access_to(address: str, credentials: Any, token: str | None, in_clear: bool) -> Access:
    token = (token or os.environ.get("ASTAR_TOKEN", "")).strip()
    if not token:
        return Access(credentials, ())
    if not re.fullmatch(r"[!-~]{16,4096}", token):
        raise errors.InvalidInput("a token is 16 to 4096 printable ASCII characters with no spaces")
    if not (credentials or in_clear or _is_on_this_machine(address)):
        raise errors.InvalidInput(
            f"the token would travel to {address} unencrypted; "
            "pass tls=True or tls_ca, or if you mean it, send_token_in_clear=True"
        )
    return Access(credentials, (("authorization", f"Bearer {token}"),))
