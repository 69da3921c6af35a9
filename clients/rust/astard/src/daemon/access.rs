//! Where a daemon is, and the TLS and the token that it asks for.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};

use crate::{Error, ErrorKind, Result};

/// How to reach a daemon. What is left out comes from the variable that the command reads for it.
#[derive(Clone, Copy, Default)]
pub struct ConnectOptions<'a> {
    /// `HOST:PORT` or `unix:PATH`; else `$ASTAR_SERVER`, else 127.0.0.1:50051.
    pub address: Option<&'a str>,
    /// A bearer token; else `$ASTAR_TOKEN`.
    pub token: Option<&'a str>,
    /// TLS, trusting the system's authorities; else `$ASTAR_TLS`.
    pub tls: bool,
    /// TLS, trusting the authority in this PEM file; else `$ASTAR_TLS_CA`.
    pub tls_ca: Option<&'a Path>,
    /// The client's own certificate; else `$ASTAR_TLS_CERT`.
    pub tls_cert: Option<&'a Path>,
    /// Its key; else `$ASTAR_TLS_KEY`.
    pub tls_key: Option<&'a Path>,
    /// Without this, a token travels unencrypted only to loopback or a Unix socket.
    pub send_token_in_clear: bool,
}

pub(super) struct Access {
    pub address: String,
    pub endpoint: Endpoint,
    pub authorization: Option<AsciiMetadataValue>,
}

fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

fn read_pem(file: Option<&Path>, name: &str) -> Result<Option<Vec<u8>>> {
    let Some(file) = file.map(PathBuf::from).or_else(|| variable(name).map(PathBuf::from)) else {
        return Ok(None);
    };
    let content = fs::read(&file).map_err(|cause| {
        Error::new(ErrorKind::NotFound, format!("cannot read {}: {cause}", file.display()))
    })?;
    if !String::from_utf8_lossy(&content).contains("-----BEGIN ") {
        return Err(Error::invalid(format!("{} holds no certificate or key in PEM form", file.display())));
    }
    Ok(Some(content))
}

/// An error and its causes. Those of tonic say little by themselves.
pub(super) fn with_causes(error: &dyn std::error::Error) -> String {
    let mut parts: Vec<_> =
        std::iter::successors(Some(error), |&each| each.source()).map(ToString::to_string).collect();
    parts.dedup();
    parts.join(": ")
}

impl ConnectOptions<'_> {
    pub(super) fn access(&self) -> Result<Access> {
        let address = self.address.map(String::from).or_else(|| variable("ASTAR_SERVER"));
        let address = address.unwrap_or_else(|| "127.0.0.1:50051".into());
        let tls = self.tls_config()?;
        let is_socket = address.starts_with("unix:");
        let scheme = if tls.is_some() { "https" } else { "http" };
        let uri = if is_socket { address.clone() } else { format!("{scheme}://{address}") };
        let mut endpoint = Endpoint::from_shared(uri)
            .ok()
            .filter(|endpoint| {
                is_socket || (endpoint.uri().port().is_some() && !address.contains(['/', '@']))
            })
            .ok_or_else(|| {
                Error::invalid(format!("the address {address:?} is not HOST:PORT or unix:PATH"))
            })?;

        let host = endpoint.uri().host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let is_local =
            is_socket || host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let authorization = self.authorization()?;
        if let Some(tls) = tls {
            endpoint = endpoint.tls_config(tls.domain_name(host)).map_err(|cause| {
                Error::invalid(format!("cannot set up TLS for {address}: {}", with_causes(&cause)))
            })?;
        } else if authorization.is_some() && !is_local && !self.send_token_in_clear {
            return Err(Error::invalid(format!(
                "the token would travel to {address} unencrypted; \
                 set tls or tls_ca, or if you mean it, send_token_in_clear"
            )));
        }
        Ok(Access { address, endpoint, authorization })
    }

    fn tls_config(&self) -> Result<Option<ClientTlsConfig>> {
        let authority = read_pem(self.tls_ca, "ASTAR_TLS_CA")?;
        let own = (read_pem(self.tls_cert, "ASTAR_TLS_CERT")?, read_pem(self.tls_key, "ASTAR_TLS_KEY")?);
        let is_asked_for = self.tls || variable("ASTAR_TLS").is_some_and(|value| value != "0");
        let config = match authority {
            Some(authority) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority)),
            None if is_asked_for || own != (None, None) => ClientTlsConfig::new().with_native_roots(),
            None => return Ok(None),
        };
        match own {
            (Some(chain), Some(key)) => Ok(Some(config.identity(Identity::from_pem(chain, key)))),
            (None, None) => Ok(Some(config)),
            _ => Err(Error::invalid("tls_cert and tls_key go together".into())),
        }
    }

    fn authorization(&self) -> Result<Option<AsciiMetadataValue>> {
        let Some(token) = self.token.map(String::from).or_else(|| variable("ASTAR_TOKEN")) else {
            return Ok(None);
        };
        let token = token.trim();
        if !(16..=4096).contains(&token.len()) || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::invalid(
                "a token is 16 to 4096 printable ASCII characters with no spaces".into(),
            ));
        }
        let mut value: AsciiMetadataValue = format!("Bearer {token}").parse().expect("it is printable ASCII");
        value.set_sensitive(true);
        Ok(Some(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_stays_on_this_machine_unless_it_is_encrypted() {
        let with_token = ConnectOptions { token: Some("0123456789abcdef"), ..Default::default() };
        let to = |address| ConnectOptions { address: Some(address), ..with_token };
        for address in ["localhost:1", "127.0.0.2:1", "[::1]:1", "unix:astard.sock"] {
            assert!(to(address).access().is_ok(), "{address}");
        }
        for address in ["maps.example:1", "localhost.example:1", "192.0.2.1:1", "[2001:db8::1]:1"] {
            assert!(to(address).access().err().unwrap().to_string().contains("unencrypted"));
            assert!(ConnectOptions { send_token_in_clear: true, ..to(address) }.access().is_ok());
        }
        for address in ["localhost", "http://localhost:1", "localhost:1@maps.example:1", "a b:1"] {
            assert!(to(address).access().err().unwrap().to_string().contains("HOST:PORT"), "{address}");
        }
    }
}
