//! GraphML. It is read as a stream, since a tree of a million edges would take gigabytes.

use std::borrow::Cow;

use foldhash::HashSet;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::draft::parse_weight;
use super::{Draft, line_of};
use crate::Error;
use crate::text::excerpt;

/// An element that has started and not yet ended.
enum Element {
    Graph { is_directed: bool },
    Node(u32),
    Edge { from: u32, to: u32, weight: Option<f64>, is_directed: bool },
    WeightKey,
    Other,
}

struct Reader<'a> {
    xml: quick_xml::Reader<&'a [u8]>,
    open: Vec<Element>,
    has_graph: bool,
    /// networkx declares one for the whole weights and one for the others.
    weight_keys: HashSet<String>,
    default_weight: Option<f64>,
    name_key: Option<String>,
    names: Vec<(u32, Box<str>)>,
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut reader = Reader {
        xml: quick_xml::Reader::from_str(text),
        open: Vec::new(),
        has_graph: false,
        weight_keys: HashSet::default(),
        default_weight: None,
        name_key: None,
        names: Vec::new(),
    };
    reader.xml.config_mut().expand_empty_elements = true;
    let result = reader.read(draft);
    result.map_err(|error| error.at(line_of(text, reader.xml.buffer_position() as usize)))?;
    draft.restore_igraph_names(text, reader.names);
    Ok(())
}

impl Reader<'_> {
    fn read(&mut self, draft: &mut Draft) -> Result<(), Error> {
        loop {
            match self.xml.read_event().map_err(invalid)? {
                Event::Start(tag) => {
                    let element = self.start(&tag, draft)?;
                    self.open.extend(element);
                }
                Event::End(_) => {
                    if let Some(Element::Edge { from, to, weight, is_directed }) = self.open.pop() {
                        draft.mixed_edge(from, to, weight, is_directed);
                    }
                }
                Event::Eof if !self.open.is_empty() => {
                    return Err(Error::new(
                        "there is no </graphml>; the file may have been cut short",
                    ));
                }
                Event::Eof if !self.has_graph => return Err(Error::new("there is no <graph>")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// The element that a tag opens, unless it has been read to its end.
    fn start(&mut self, tag: &BytesStart, draft: &mut Draft) -> Result<Option<Element>, Error> {
        let depth = self.open.len();
        Ok(Some(match (tag.local_name().into_inner(), self.open.last()) {
            ("graphml", None) => Element::Other,
            (name, None) => {
                let message = format!("of XML only GraphML is read, not {}", excerpt(name));
                return Err(Error::new(message));
            }
            ("key", _) => self.key(tag, draft)?,
            ("default", Some(Element::WeightKey)) => {
                self.default_weight = Some(parse_weight(&self.content(tag)?)?);
                return Ok(None);
            }
            ("graph", _) if depth == 1 && self.has_graph => {
                return Err(Error::new("a second graph starts here; give one graph a file"));
            }
            ("graph", _) => {
                let is_directed = attribute(tag, "edgedefault")?.as_deref() == Some("directed");
                draft.is_directed |= is_directed;
                self.has_graph = true;
                Element::Graph { is_directed }
            }
            ("node", _) => Element::Node(draft.vertex(&required(tag, "id")?)),
            ("edge", Some(&Element::Graph { is_directed })) => {
                let own = attribute(tag, "directed")?.map(|it| it == "true" || it == "1");
                Element::Edge {
                    from: draft.vertex(&required(tag, "source")?),
                    to: draft.vertex(&required(tag, "target")?),
                    weight: self.default_weight,
                    is_directed: own.unwrap_or(is_directed),
                }
            }
            ("edge", _) => return Err(Error::new("this <edge> is not directly in a <graph>")),
            ("hyperedge", _) => return Err(Error::new("hyperedges are not read")),
            ("data", _) => return self.data(tag, draft).map(|()| None),
            _ => Element::Other,
        }))
    }

    fn key(&mut self, tag: &BytesStart, draft: &Draft) -> Result<Element, Error> {
        let id = required(tag, "id")?.into_owned();
        let name = attribute(tag, "attr.name")?.unwrap_or_else(|| id.clone().into());
        match attribute(tag, "for")?.as_deref() {
            Some("edge" | "all") | None if draft.is_weight(&name) => {
                self.weight_keys.insert(id);
                return Ok(Element::WeightKey);
            }
            Some("node") if name == "name" => self.name_key = Some(id),
            _ => {}
        }
        Ok(Element::Other)
    }

    fn data(&mut self, tag: &BytesStart, draft: &Draft) -> Result<(), Error> {
        let key = required(tag, "key")?;
        let is_weight = self.weight_keys.contains(&*key) || draft.is_weight(&key);
        let is_name = self.name_key.as_deref() == Some(&key);
        if !is_weight && !is_name {
            return self.xml.read_to_end(tag.name()).map(drop).map_err(invalid);
        }
        let content = self.content(tag)?;
        match self.open.last_mut() {
            Some(Element::Edge { weight, .. }) if is_weight => {
                *weight = Some(parse_weight(&content)?)
            }
            Some(Element::Node(vertex)) if is_name => self.names.push((*vertex, content.into())),
            _ => {}
        }
        Ok(())
    }

    fn content(&mut self, tag: &BytesStart) -> Result<String, Error> {
        let text = self.xml.read_text(tag.name()).map_err(invalid)?;
        Ok(quick_xml::escape::unescape(&text).map_err(invalid)?.into_owned())
    }
}

fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, Error> {
    let found = tag.try_get_attribute(name).map_err(invalid)?;
    found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)).transpose()
}

fn required<'a>(tag: &'a BytesStart, name: &str) -> Result<Cow<'a, str>, Error> {
    let lacking = || Error::new(format!("this <{}> has no {name}", tag.local_name().into_inner()));
    attribute(tag, name)?.ok_or_else(lacking)
}

fn invalid(error: impl std::fmt::Display) -> Error {
    Error::new(format!("invalid XML: {error}"))
}
